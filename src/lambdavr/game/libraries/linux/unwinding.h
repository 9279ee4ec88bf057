// Steps from a function's frame to its caller's, by the tables in .eh_frame, and finds its handlers.
#pragma once

#include <optional>

#include "lambdavr/game/libraries/images/image.h"

namespace fl::x86 {

// eax to edi, and then the address at which the function goes on.
using Frame = std::array<uint32_t, 9>;

// What a function does about an exception that comes out of one of its calls.
struct Landing {
    struct Clause {
        int32_t selector;
        Address type;  // 0 for "...".
    };

    Address pad = 0;  // 0 if nothing.
    bool cleansUp = false;
    std::vector<Clause> clauses;
    uint32_t argumentBytes = 0;  // Still on the stack from the call.
};

// Makes `frame` its caller's. Nothing if no exception may pass.
std::optional<Landing> unwindFrame(const Image& image, Frame& frame);

}  // namespace fl::x86
