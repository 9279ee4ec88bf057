// One line per call, from any thread. Information goes to stdout, problems to stderr.
#pragma once

#include "core/base/text.h"

namespace fl {

enum class LogLevel { Info, Warning, Error };

void writeLog(LogLevel level, std::string_view line);

template <typename... Args>
void logInfo(fmt::format_string<Args...> pattern, Args&&... args) {
    writeLog(LogLevel::Info, formatArguments(pattern, fmt::make_format_args(args...)));
}

template <typename... Args>
void logWarning(fmt::format_string<Args...> pattern, Args&&... args) {
    writeLog(LogLevel::Warning, formatArguments(pattern, fmt::make_format_args(args...)));
}

template <typename... Args>
void logError(fmt::format_string<Args...> pattern, Args&&... args) {
    writeLog(LogLevel::Error, formatArguments(pattern, fmt::make_format_args(args...)));
}

}  // namespace fl
