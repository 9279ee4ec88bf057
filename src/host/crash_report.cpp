#include "host/crash_report.h"

#include <array>
#include <csignal>
#include <cstring>

#include <execinfo.h>
#include <unistd.h>

namespace fl::host {
namespace {

int logDescriptor = -1;  // A signal handler has no other way to it.

void report(int signal) {
    std::array<void*, 64> frames{};
    const int depth = ::backtrace(frames.data(), frames.size());
    for (const int file : {logDescriptor, STDERR_FILENO}) {  // The log first, as this may crash too.
        for (const char* text :
             {"error: lambdavr " FL_VERSION " has crashed (SIG", ::sigabbrev_np(signal), ") in:\n"}) {
            if (::write(file, text, std::strlen(text)) < 0) break;
        }
        ::backtrace_symbols_fd(frames.data(), depth, file);
    }
    std::raise(signal);
}

}  // namespace

void reportCrashesTo(int logFile) {
    logDescriptor = logFile;
    void* frame = nullptr;
    ::backtrace(&frame, 1);  // Its first call loads a library, which a handler must not do.

    struct sigaction action{};
    action.sa_handler = report;
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}) sigaction(signal, &action, nullptr);
}

}  // namespace fl::host
