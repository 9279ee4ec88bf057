#include "harness.h"

#include <cstddef>

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fl::x86 {
namespace {

constexpr Address kState = Harness::kState, kSavedEsp = kState + 0x800, kCase = kSavedEsp + 4,
                  kDefaultMxcsr = kCase + 4;
[[maybe_unused]] constexpr Address kStackTop = kState + 0x8000;
constexpr Address kCode = kState + 0x10000, kFarEntry = kCode + 3, kEntry = kFarEntry + 6;
constexpr uint32_t kSize = 64 << 20;

}  // namespace

Harness::Harness() : pages_(kSize, kState), next_(kCode) {
    FL_ASSERT(pages_.address() == kState);
    mprotect(at(kCode), kState + kSize - kCode, PROT_READ | PROT_WRITE | PROT_EXEC);
    machine_.addCode("harness", kState, kCode, kState + kSize - kCode);
    store(kDefaultMxcsr, 0x1f80);
    constexpr Address kRegisters = kState + offsetof(State, registers), kXmm = kState + offsetof(State, xmm);
    constexpr Address kFlags = kState + offsetof(State, flags), kFpu = kState + offsetof(State, control);

    emit({0xff, 0x1f, 0xc3});                                   // In 64 bits: call far [rdi]; ret
    emit({0xe8}, 1);                                            // call kEntry
    emit({0xcb});                                               // retf
    emit({0x89, 0x25}, kSavedEsp);                              // mov [], esp
    emit({0xdd, 0x25}, kFpu);                                   // frstor
    emit({0x0f, 0xae, 0x15}, kState + offsetof(State, mxcsr));  // ldmxcsr
    emit({0xff, 0x35}, kFlags);                                 // push
    emit({0x9d});                                               // popfd
    for (int i = 0; i < 8; ++i) {
        emit({0x0f, 0x10, 5 + 8 * i}, kXmm + 16 * i);  // movups
        emit({0x8b, 5 + 8 * i}, kRegisters + 4 * i);   // mov
    }
    emit({0xff, 0x25}, kCase);  // jmp []

    epilogue_ = next_;
    for (int i = 0; i < 8; ++i) {
        emit({0x0f, 0x11, 5 + 8 * i}, kXmm + 16 * i);
        emit({0x89, 5 + 8 * i}, kRegisters + 4 * i);
    }
    emit({0x8b, 0x25}, kSavedEsp);            // mov esp, []
    emit({0x9c, 0x8f, 0x05}, kFlags);         // pushfd; pop []
    emit({0xdd, 0x35}, kFpu);                 // fnsave
    emit({0x0f, 0xae, 0x15}, kDefaultMxcsr);  // ldmxcsr
    emit({0xfc, 0xc3});                       // cld; ret
}

void Harness::emit(std::initializer_list<int> bytes) {
    for (const int byte : bytes) store(next_++, static_cast<uint8_t>(byte));
}

void Harness::emit(std::initializer_list<int> bytes, uint32_t word) {
    emit(bytes);
    store(std::exchange(next_, next_ + 4), word);
}

// Always in a new place, as the machine translates each only once.
void Harness::setCode(std::span<const uint8_t> code) {
    store(kCase, next_);
    for (const uint8_t byte : code) emit({byte});
    emit({0xe9}, epilogue_ - next_ - 5);
}

State Harness::onMachine(const State& start) {
    store(kState, start);
    machine_.call(kEntry);
    return load<State>(kState);
}

State Harness::onRealCpu(const State& start) {
    store(kState, start);
#ifdef __x86_64__
    constexpr uint32_t kLinuxCodeSegment32 = 0x23;
    const std::array target{kFarEntry, kLinuxCodeSegment32};
    asm volatile(
        "mov %%rsp, %%r12; mov %%rbp, %%r13; mov %1, %%esp;"
        "mov %%ss, %%eax; mov %%eax, %%ds; mov %%eax, %%es;"
        "mov %0, %%rdi; mov %2, %%eax; call *%%rax;"
        "mov %%r12, %%rsp; mov %%r13, %%rbp"
        :
        : "r"(target.data()), "i"(kStackTop), "i"(kCode)
        : "rax", "rbx", "rcx", "rdx", "rsi", "rdi", "r12", "r13", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4",
          "xmm5", "xmm6", "xmm7", "memory", "cc");
#endif
    return load<State>(kState);
}

bool Harness::hasRealCpu() {
    setCode(std::array<uint8_t, 1>{0x40});  // inc eax, but only a prefix in 64 bits
    const pid_t child = fork();
    if (child == 0) _exit(onRealCpu({.mxcsr = 0x1f80, .control = 0x27f}).registers[kEax] == 1 ? 0 : 1);
    int status = 1;
    waitpid(child, &status, 0);
    return status == 0;
}

}  // namespace fl::x86
