// Scripted controllers, as in "A@300+30, LSUP@0+90": what is held, from which frame, and for how many.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/input/input.h"

namespace fl::frontend {

class PressScript {
public:
    PressScript() = default;

    // Throws if an entry is not of that form.
    explicit PressScript(std::string_view text);

    // Adds what is held in `frame` to `input`.
    void apply(uint64_t frame, input::Input& input) const;

private:
    struct Press {
        size_t control;
        uint64_t firstFrame;
        uint64_t frames;
    };

    std::vector<Press> presses_;
};

}  // namespace fl::frontend
