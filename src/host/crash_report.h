// What a crash leaves behind.
#pragma once

namespace fl::host {

// A fault or an abort, on any thread, writes a backtrace to stderr and to `logFile` before it takes its
// course.
void reportCrashesTo(int logFile);

}  // namespace fl::host
