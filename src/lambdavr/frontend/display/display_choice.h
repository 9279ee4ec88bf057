// Which display the program opens.
#pragma once

#include <memory>

#include "lambdavr/frontend/diagnostics/diagnostics.h"

namespace fl::frontend {

class Display;
struct DisplaySettings;

enum class DisplayChoice {
    Best,  // The headset, else a window, else one stereo picture off screen.
    Flat,
    Headless,
};

// Both give null, after saying why, if the choice rules that display out or there is none. A headset that
// is there but cannot be used is an error.
std::unique_ptr<Display> tryHeadset(DisplayChoice choice, const Diagnostics& diagnostics,
                                    const DisplaySettings& settings);
std::unique_ptr<Display> tryWindow(DisplayChoice choice, const Diagnostics& diagnostics);

}  // namespace fl::frontend
