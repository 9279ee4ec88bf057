#pragma once

#include <stdexcept>

#include "core/base/log.h"

namespace fl::libraries {

// An interpreted library has failed, where a native one would have taken the process with it. It is no Error,
// as the game cannot go on: later calls of that library do nothing and return zero.
class Crash : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// For destructors.
void finishDespiteCrash(const auto& work) {
    try {
        work();
    } catch (const Crash& crash) {
        logWarning("{}", crash.what());
    }
}

}  // namespace fl::libraries
