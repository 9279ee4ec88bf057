#include "lambdavr/game/libraries/x86/memory.h"

#include <algorithm>
#include <bit>
#include <utility>

#include <sys/mman.h>

#include "lambdavr/game/libraries/x86/address_space.h"

namespace fl::x86 {
namespace {

constexpr Address kFirstChoice = 0x20000000;  // Clear of DLLs' usual base.
constexpr size_t kLargestSize = size_t{512} << 20;

constexpr uint32_t kLargestPooled = 0x20000;
constexpr uint32_t kSlabSize = 0x40000;
constexpr uint32_t kUnused = UINT32_MAX;

// The ends of our mappings, by their starts. It is never destroyed, as static objects may hold pages.
std::map<Address, Address>& mappings() {
    static auto* const all = new std::map<Address, Address>;
    return *all;
}

bool mapAt(Address address, uint32_t size) {
    if (address < kStartOfMemory || address > kEndOfMemory - size || address % Pages::kAlignment != 0)
        return false;
    // A mere hint, which every kernel and emulator follows if the place is free.
    void* const got = mmap(at(address), size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (got == at(address)) return true;
    if (got != MAP_FAILED) munmap(got, size);
    return false;
}

// A gap stays on either side, so that an overrun faults.
Address mapAnywhere(uint32_t size) {
    Address address = kFirstChoice;
    auto next = mappings().begin();
    while (address <= kEndOfMemory - size) {
        if (next != mappings().end() && next->first < address + size + Pages::kAlignment) {
            address = std::max(address, next->second + Pages::kAlignment);
            ++next;
        } else if (mapAt(address, size)) {
            return address;
        } else {
            address += 16 * Pages::kAlignment;
        }
    }
    return 0;
}

void checkSize(size_t size) {
    if (size > kLargestSize) fail("the game's code asks for {} MB of memory at once", size >> 20);
}

// Four sizes to each doubling. The spare bytes forgive the small overruns that other allocators forgive.
uint32_t blockSizeFor(uint32_t size) {
    size += 8;
    const uint32_t step = std::max(16U, std::bit_floor(size) / 4);
    return (size + step - 1) / step * step;
}

}  // namespace

Pages::Pages(size_t size, Address preferred) {
    checkSize(size);
    size_ = static_cast<uint32_t>((std::max<size_t>(size, 1) + kAlignment - 1) / kAlignment * kAlignment);
    address_ = mapAt(preferred, size_) ? preferred : mapAnywhere(size_);
    if (address_ == 0) fail("the game's code has run out of memory");
    mappings()[address_] = address_ + size_;
}

Pages::Pages(Pages&& other) noexcept : address_(std::exchange(other.address_, 0)), size_(other.size_) {}

Pages::~Pages() {
    if (address_ == 0) return;
    munmap(at(address_), size_);
    mappings().erase(address_);
}

Address Heap::allocate(size_t size) {
    checkSize(size);
    const auto wanted = static_cast<uint32_t>(size);
    const uint32_t blockSize = blockSizeFor(wanted);
    if (blockSize > kLargestPooled) {
        Pages pages(blockSize);
        const Address block = pages.address();
        slabs_.emplace(block, Slab{std::move(pages), blockSize, {wanted}});
        return block;
    }

    std::vector<Address>& free = free_[blockSize];
    if (free.empty()) {
        Pages pages(kSlabSize);
        const Address first = pages.address();
        const uint32_t count = kSlabSize / blockSize;
        slabs_.emplace(first, Slab{std::move(pages), blockSize, std::vector(count, kUnused)});
        for (uint32_t i = count; i-- > 0;) free.push_back(first + i * blockSize);
    }
    const Address block = free.back();
    free.pop_back();
    *find(block).size = wanted;
    std::memset(at(block), 0, blockSize);
    return block;
}

Address Heap::reallocate(Address block, size_t size) {
    const Address moved = allocate(size);
    if (const size_t kept = std::min<size_t>(size, sizeOf(block))) std::memcpy(at(moved), at(block), kept);
    release(block);
    return moved;
}

void Heap::release(Address block) {
    const auto [slab, size] = find(block);
    if (!size || *size == kUnused) return;
    *size = kUnused;
    if (slab->blockSize > kLargestPooled) {
        slabs_.erase(block);
    } else {
        free_[slab->blockSize].push_back(block);
    }
}

uint32_t Heap::sizeOf(Address block) {
    const uint32_t* size = find(block).size;
    return size && *size != kUnused ? *size : 0;
}

Address Heap::copy(std::string_view text) {
    const Address block = allocate(text.size() + 1);
    text.copy(at<char>(block), text.size());
    return block;
}

Heap::Block Heap::find(Address block) {
    const auto found = slabs_.lower_bound(block);
    if (found == slabs_.end()) return {};
    Slab& slab = found->second;
    const uint32_t offset = block - found->first;
    if (offset % slab.blockSize != 0 || offset / slab.blockSize >= slab.sizes.size()) return {};
    return {&slab, &slab.sizes[offset / slab.blockSize]};
}

Heap& sharedHeap() {
    static auto* const heap = new Heap;
    return *heap;
}

}  // namespace fl::x86
