// What a crash leaves behind.
#pragma once

#include <csignal>

namespace fl {

// A fault or an abort, on any thread, writes a backtrace to stderr and to `logFile`, if there is one, before
// it takes its course. `program` must last.
void reportCrashes(const char* program, int logFile = -1);

// For a process that runs a stranger's code, and itself ends with _exit. After reportCrashes, a call of exit
// leaves a backtrace too, and so does this signal, which ends the process.
constexpr int kHangSignal = SIGQUIT;
void reportExitAndHang();

// Lets the calling thread report even an overflow of its stack. reportCrashes does it for its own.
void reserveStackForCrashes();

}  // namespace fl
