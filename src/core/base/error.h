// Two kinds of failure. Bad data or a missing component throws an Error, whose one line names the
// cause and the cure. A bug trips FL_ASSERT, in every build.
#pragma once

#include <stdexcept>

#include "core/base/text.h"

namespace fl {

class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> pattern, Args&&... args) {
    throw Error(formatArguments(pattern, fmt::make_format_args(args...)));
}

// The system's words for the current errno.
std::string systemErrorText();

[[noreturn]] void assertionFailed(const char* condition, const char* file, int line);

}  // namespace fl

#define FL_ASSERT(condition) ((condition) ? void(0) : ::fl::assertionFailed(#condition, __FILE__, __LINE__))
