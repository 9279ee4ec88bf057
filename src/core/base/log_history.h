// What the log keeps, for a console and for a player who never sees the program's output.
#pragma once

#include <string>
#include <vector>

#include "core/base/files.h"

namespace fl {

// The last few hundred, oldest first.
std::vector<std::string> recentLogLines();

// From now on the log also goes to `path`, beginning with the recent lines. What was there becomes
// `path`.old. Returns the file's descriptor, which stays open. Throws if it cannot be made.
int logAlsoTo(const Path& path);

// While it exists its thread logs nothing: for work that another process has done too, and told of.
class LogMute {
public:
    LogMute();
    LogMute(const LogMute&) = delete;
    LogMute& operator=(const LogMute&) = delete;
    ~LogMute();
};

}  // namespace fl
