// stdlib.h and time.h.
#include <algorithm>
#include <cstdlib>
#include <ctime>

#include "lambdavr/game/libraries/system/common.h"

namespace fl::x86 {
namespace {

// A heap sort: the comparison may be no ordering at all, and the library may leave it by longjmp.
void sort(Machine& machine, Address base, uint32_t count, uint32_t size, Address compare) {
    const auto less = [&](uint32_t a, uint32_t b) {
        return machine.call<int>(compare, base + a * size, base + b * size) < 0;
    };
    const auto swap = [&](uint32_t a, uint32_t b) {
        std::swap_ranges(at<char>(base + a * size), at<char>(base + a * size) + size,
                         at<char>(base + b * size));
    };
    const auto sink = [&](uint32_t parent, uint32_t end) {
        while (parent < end / 2) {
            uint32_t child = 2 * parent + 1;
            if (child + 1 < end && less(child, child + 1)) ++child;
            if (!less(parent, child)) return;
            swap(std::exchange(parent, child), child);
        }
    };
    for (uint32_t parent = count / 2; parent-- > 0;) sink(parent, count);
    for (uint32_t end = count; end-- > 1;) {
        swap(0, end);
        sink(0, end);
    }
}

Address search(Machine& machine, Address key, Address base, uint32_t count, uint32_t size, Address compare) {
    for (uint32_t low = 0, high = count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        const int order = machine.call<int>(compare, key, base + middle * size);
        if (order == 0) return base + middle * size;
        (order < 0 ? high : low) = order < 0 ? middle : middle + 1;
    }
    return 0;
}

// The nine integers that every struct tm starts with.
using Calendar = std::array<int32_t, 9>;

Address toCalendar(time_t seconds, Address to) {
    tm parts{};
    localtime_r(&seconds, &parts);
    std::memcpy(at(to), &parts, sizeof(Calendar));
    return to;
}

template <typename Seconds>
Seconds now(Address to) {
    const auto seconds = static_cast<Seconds>(std::time(nullptr));
    if (to) store(to, seconds);
    return seconds;
}

void defineTime(Process& process) {
    const Address calendar = process.heap.allocate(64);
    process.define("time _time32", now<int32_t>);
    process.define("_time64", now<int64_t>);
    process.define("localtime gmtime _localtime32",
                   [=](Address from) { return toCalendar(load<int32_t>(from), calendar); });
    process.define("_localtime64 _gmtime64",
                   [=](Address from) { return toCalendar(load<int64_t>(from), calendar); });
    process.define("localtime_r gmtime_r",
                   [](Address from, Address to) { return toCalendar(load<int32_t>(from), to); });
    process.define("strftime", [](char* to, uint32_t room, const char* pattern, Address from) {
        tm parts{};
        std::memcpy(&parts, at(from), sizeof(Calendar));
        return static_cast<uint32_t>(std::strftime(to, room, pattern, &parts));
    });
    process.define("clock", [divisor = process.isWindows() ? 1000 : 1] {
        return static_cast<int32_t>(std::clock() / divisor);
    });
}

// The registers that a callee keeps, and eip, fit in either platform's jmp_buf.
constexpr std::array kKept{kEbp, kEbx, kEdi, kEsi, kEsp};

void defineJumps(Process& process) {
    process.define("setjmp _setjmp _setjmp3 __sigsetjmp", [](Address buffer, Call& call) {
        for (uint32_t i = 0; i < kKept.size(); ++i) store(buffer + 4 * i, call.cpu()[kKept[i]]);
        store(buffer + 20, call.cpu().eip);
        store(buffer + 24, load(call.cpu()[kSegment]));  // Windows' chain of exception handlers.
        return 0;
    });
    process.define("longjmp _longjmp siglongjmp __longjmp_chk", [](Address buffer, int value, Call& call) {
        for (uint32_t i = 0; i < kKept.size(); ++i) call.cpu()[kKept[i]] = load(buffer + 4 * i);
        call.cpu().eip = load(buffer + 20);
        store(call.cpu()[kSegment], load(buffer + 24));
        return value == 0 ? 1 : value;
    });
}

}  // namespace

void defineCGeneral(Process& process) {
    Heap& heap = process.heap;
    process.define(
        "malloc _malloc_crt _malloc_dbg _Znwj _Znaj _ZnwjRKSt9nothrow_t _ZnajRKSt9nothrow_t ??2@YAPAXI@Z "
        "??_U@YAPAXI@Z",
        [&heap](uint32_t size) { return heap.allocate(size); });
    process.define("calloc _calloc_crt _calloc_dbg",
                   [&heap](uint32_t count, uint32_t size) { return heap.allocate(size_t{count} * size); });
    process.define("realloc", [&heap](Address block, uint32_t size) { return heap.reallocate(block, size); });
    process.define("free _free_dbg _ZdlPv _ZdaPv _ZdlPvj _ZdaPvj ??3@YAXPAX@Z ??_V@YAXPAX@Z",
                   [&heap](Address block) { heap.release(block); });
    process.define("_msize malloc_usable_size", [&heap](Address block) { return heap.sizeOf(block); });

    process.define("qsort", [&process](Address base, uint32_t count, uint32_t size, Address compare) {
        sort(process.machine, base, count, size, compare);
    });
    process.define("bsearch",
                   [&process](Address key, Address base, uint32_t count, uint32_t size, Address compare) {
                       return search(process.machine, key, base, count, size, compare);
                   });
    process.define("abs labs", [](int32_t value) { return static_cast<uint32_t>(std::abs(int64_t{value})); });
    process.defineConstant(process.errorNumber, "__errno_location _errno");
    process.defineConstant(process.heap.copy("C"), "setlocale");
    process.defineConstant(process.heap.copy("Error"), "strerror");
    process.defineConstant(0, "getenv atexit signal");
    process.defineConstant(UINT32_MAX, "system");
    process.defineFatal("quit", "exit _exit");
    process.defineFatal("found a fault in itself and stopped", "abort raise");
    defineTime(process);
    defineJumps(process);
}

}  // namespace fl::x86
