// Troubles that come up again and again, and must not flood the journal.
#pragma once

#include <set>
#include <string>

#include "core/base/log.h"

namespace fl::glassd {

// Logged when its cause changes.
class Complaint {
public:
    void raise(const std::string& cause) {
        if (cause != cause_) logWarning("{}", cause);
        cause_ = cause;
    }

    void clear() { cause_.clear(); }

private:
    std::string cause_;
};

// Each is logged once, and only the first few at all.
class Warnings {
public:
    void once(const std::string& warning) {
        constexpr size_t kMost = 16;
        if (logged_.size() < kMost && logged_.insert(warning).second) logWarning("{}", warning);
    }

private:
    std::set<std::string> logged_;
};

}  // namespace fl::glassd
