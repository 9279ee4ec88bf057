// Which of a model's bones are a person's, as far as their names tell. Any part may be missing.
#pragma once

#include <bitset>
#include <optional>

#include "goldsrc/world/skeleton.h"

namespace fl::client {

using BoneSet = std::bitset<goldsrc::kMaxBones>;

// For each bone: itself, and all that hangs from it.
std::vector<BoneSet> branchesOf(const goldsrc::StudioModel& model);

struct Humanoid {
    explicit Humanoid(const goldsrc::StudioModel& model);

    struct Limb {
        int root = 0;  // The upper arm, or the thigh.
        int middle = 0;
        int end = 0;
    };

    std::vector<BoneSet> branches;
    std::optional<int> head;
    std::array<std::optional<Limb>, 2> arms;  // Left and right.
    std::array<std::optional<Limb>, 2> legs;
    std::vector<int> spine;  // From above the hips to the shoulders. Empty without a head and both legs.

    // How these bones lie in a frame whose x is forward and z up: for a hand, along the fingers and the
    // thumb.
    Quat headInFrame;
    std::array<Quat, 2> handsInFrame;
};

}  // namespace fl::client
