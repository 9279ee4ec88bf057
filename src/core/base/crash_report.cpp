#include "core/base/crash_report.h"

#include <array>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <vector>

#include <execinfo.h>
#include <unistd.h>

namespace fl {
namespace {

// A signal handler has no other way to them.
const char* programName = "";
int logDescriptor = -1;

void writeReport(const char* event, const char* detail) {
    const std::array files{logDescriptor, STDERR_FILENO};  // The log first, as this may crash too.
    for (const int file : files) {
        for (const char* text : {"error: ", programName, " ", FL_VERSION, event, detail, ") in:\n"}) {
            if (::write(file, text, std::strlen(text)) < 0) break;
        }
    }

    // A frame at a time, because the unwinder crashes where a library has overwritten the stack.
    std::array<void*, 64> frames{};
    for (int depth = 1; depth <= std::ssize(frames) && ::backtrace(frames.data(), depth) == depth; ++depth) {
        for (const int file : files) ::backtrace_symbols_fd(&frames[depth - 1], 1, file);
    }
}

void report(int signal) {
    writeReport(" has crashed (SIG", ::sigabbrev_np(signal));
    std::raise(signal);
}

}  // namespace

void reportCrashes(const char* program, int logFile) {
    programName = program;
    logDescriptor = logFile;
    void* frame = nullptr;
    ::backtrace(&frame, 1);  // Its first call loads a library, which a handler must not do.

    struct sigaction action{};
    action.sa_handler = report;
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_ONSTACK);
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}) sigaction(signal, &action, nullptr);
    reserveStackForCrashes();
}

void reportExitAndHang() {
    std::atexit([] { writeReport(" has ended (", "exit"); });
    struct sigaction action{};
    action.sa_handler = [](int signal) {
        writeReport(" has stopped answering (SIG", ::sigabbrev_np(signal));
        std::raise(signal);
    };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_ONSTACK);
    sigaction(kHangSignal, &action, nullptr);
}

void reserveStackForCrashes() {
    stack_t stack{};
    ::sigaltstack(nullptr, &stack);
    if (stack.ss_sp != nullptr) return;  // A sanitizer's, which it will want back.
    thread_local std::vector<std::byte> memory(64 << 10);
    stack = {.ss_sp = memory.data(), .ss_size = memory.size()};
    ::sigaltstack(&stack, nullptr);
}

}  // namespace fl
