// A trouble that is tried again and again, but logged only when its cause changes.
#pragma once

#include <string>

#include "base/log.h"

namespace fl::shell {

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

}  // namespace fl::shell
