// The scenes of --bench-table.
#pragma once

#include "graphics/glass/description.h"

namespace fl::glassd {

struct BenchScene {
    std::string name;
    std::vector<glass::Surface> surfaces;
};

// Steam's usual pages, with the sizes and materials at which the original glassd was timed.
std::vector<BenchScene> usualScenes();

// Overlapping plates of up to 300 x 240 px and slabs of up to 220 x 150 px, on the window unless there is
// only one piece.
BenchScene randomScene(int plates, int slabs);

}  // namespace fl::glassd
