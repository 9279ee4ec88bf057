#include "base/log.h"

#include <cstdio>

namespace fl {

void writeLog(LogLevel level, std::string_view line) {
    std::string text = level == LogLevel::Info ? "" : level == LogLevel::Warning ? "warning: " : "error: ";
    text.append(line).push_back('\n');

    // One write keeps lines from several threads whole; the flush gets them through a pipe in time.
    std::FILE* stream = level == LogLevel::Info ? stdout : stderr;
    std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
}

}  // namespace fl
