// What a crash leaves behind.
#pragma once

namespace fl {

// A fault or an abort, on any thread, writes a backtrace to stderr and to `logFile`, if there is one, before
// it takes its course. `program` must last.
void reportCrashes(const char* program, int logFile = -1);

// Lets the calling thread report even an overflow of its stack. reportCrashes does it for its own.
void reserveStackForCrashes();

}  // namespace fl
