// Turns a wild 32-bit pointer, or a trap, into a jump back to where the machine was entered.
#pragma once

#include <csetjmp>
#include <cstdint>

namespace fl::x86 {

// The newest one in a thread gets its faults. Faults at other addresses go to the handler before ours.
class FaultScope {
public:
    // Needed again whenever another handler may have replaced ours.
    static void installHandler();

    // For a step, as no exception can pass through translated code. It ends "the game's code ..".
    [[noreturn]] static void trap(const char* what);

    FaultScope();
    FaultScope(const FaultScope&) = delete;
    ~FaultScope();

    sigjmp_buf landing;
    volatile uintptr_t address = 0;
    const char* volatile trapped = nullptr;

private:
    FaultScope* outer_;
};

}  // namespace fl::x86
