#include "lambdavr/game/libraries/x86/faults.h"

#include <csignal>
#include <utility>

namespace fl::x86 {
namespace {

// A 32-bit pointer plus a 32-bit size.
constexpr uintptr_t kReach = uintptr_t{1} << 33;

thread_local FaultScope* newest = nullptr;
struct sigaction before;

void onFault(int signal, siginfo_t* info, void* context) {
    const auto address = reinterpret_cast<uintptr_t>(info->si_addr);
    if (newest && address < kReach && (info->si_code == SEGV_MAPERR || info->si_code == SEGV_ACCERR)) {
        newest->address = address;
        siglongjmp(newest->landing, 1);
    }
    sigaction(signal, &before, nullptr);
    if (before.sa_flags & SA_SIGINFO) {
        before.sa_sigaction(signal, info, context);
    } else {
        raise(signal);
    }
}

}  // namespace

void FaultScope::installHandler() {
    struct sigaction ours{}, old{};
    ours.sa_sigaction = onFault;
    ours.sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK;  // The jump does not restore the mask.
    sigaction(SIGSEGV, &ours, &old);
    if (old.sa_sigaction != onFault) before = old;
}

void FaultScope::trap(const char* what) {
    newest->trapped = what;
    siglongjmp(newest->landing, 1);
}

FaultScope::FaultScope() : outer_(std::exchange(newest, this)) {}

FaultScope::~FaultScope() {
    newest = outer_;
}

}  // namespace fl::x86
