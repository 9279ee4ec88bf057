#include "core/base/error.h"

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "core/base/log.h"

namespace fl {

std::string systemErrorText() {
    return std::generic_category().message(errno);
}

void assertionFailed(const char* condition, const char* file, int line) {
    logError("{}:{}: assertion failed: {}", file, line, condition);
    std::abort();
}

}  // namespace fl
