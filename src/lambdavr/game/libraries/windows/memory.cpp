#include "lambdavr/game/libraries/windows/parts.h"

namespace fl::x86 {
namespace {

constexpr uint32_t kInPlaceOnly = 0x10, kRelease = 0x8000, kPageSize = 0x1000;
constexpr uint32_t kCommitted = 0x1000, kReadWriteExecute = 0x40;

// Reserved pages are as good as committed ones, as neither cost anything before they are touched.
void defineVirtual(Process& process) {
    auto& reserved = process.keep<std::map<Address, Pages>>();
    process.defineStdcall("VirtualAlloc", [&reserved](Address address, uint32_t size, uint32_t, uint32_t) {
        if (address != 0) return address / kPageSize * kPageSize;
        Pages pages(size);
        const Address start = pages.address();
        reserved.emplace(start, std::move(pages));
        return start;
    });
    process.defineStdcall("VirtualFree", [&reserved](Address address, uint32_t size, uint32_t how) {
        if (how & kRelease) return reserved.erase(address) > 0;
        std::memset(at(address), 0, size);
        return true;
    });
    process.defineStdcall("VirtualProtect", [](Address, uint32_t, uint32_t, Address old) {
        store(old, kReadWriteExecute);
        return 1;
    });
    process.defineStdcall("VirtualQuery", [&process](Address address, Address to, uint32_t) {
        const Image* image = process.imageAt(address);
        const Address page = address / kPageSize * kPageSize;
        store(to, std::array{page, image ? image->pages.address() : page, kReadWriteExecute, kPageSize,
                             kCommitted, kReadWriteExecute, 0U});
        return 28;
    });
}

}  // namespace

void defineWindowsMemory(Process& process) {
    Heap& heap = process.heap;
    process.defineConstant(process.systemLibrary, "GetProcessHeap HeapCreate/3");
    process.defineStdcall("HeapAlloc",
                          [&heap](Address, uint32_t, uint32_t size) { return heap.allocate(size); });
    process.defineStdcall("HeapReAlloc", [&heap](Address, uint32_t flags, Address block, uint32_t size) {
        if (flags & kInPlaceOnly) return size <= heap.sizeOf(block) ? block : 0;
        return heap.reallocate(block, size);
    });
    process.defineStdcall("HeapFree", [&heap](Address, uint32_t, Address block) {
        heap.release(block);
        return 1;
    });
    process.defineStdcall("HeapSize",
                          [&heap](Address, uint32_t, Address block) { return heap.sizeOf(block); });
    process.defineStdcall("LocalAlloc GlobalAlloc",
                          [&heap](uint32_t, uint32_t size) { return heap.allocate(size); });
    process.defineStdcall("LocalFree GlobalFree", [&heap](Address block) {
        heap.release(block);
        return 0;
    });
    process.defineStdcall("GlobalLock", [](Address block) { return block; });
    process.defineStdcall("IsBadReadPtr IsBadWritePtr", [](Address address, uint32_t size) {
        return size != 0 && address < Pages::kAlignment;
    });
    process.defineStdcall("IsBadCodePtr", [](Address address) { return address < Pages::kAlignment; });
    process.defineConstant(
        1, "HeapDestroy/1 HeapValidate/3 HeapSetInformation/4 GlobalUnlock/1 FlushInstructionCache/3");
    process.defineConstant(0, "HeapQueryInformation/5");
    defineVirtual(process);
}

}  // namespace fl::x86
