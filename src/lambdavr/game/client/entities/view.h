// How the player sees a frame.
#pragma once

#include <array>
#include <optional>

#include "lambdavr/game/client/entities/held.h"
#include "lambdavr/link/scene/window.h"

namespace fl::client {

// Poses are in map units. Their orientations take x right, y up and -z forward to the map.
struct View {
    Pose head;
    std::optional<scene::Window> window{};  // Empty in a headset.
    float unitsPerMetre = 40;

    // Without them, the view model and the flashlight are at the head.
    std::optional<HeldWeapon> weapon{};
    std::optional<Pose> torch{};

    std::vector<HeldModel> held{};
    std::array<int, 2> highlighted{};  // The entity that each hand could use, or 0.
    bool statusOnHands = false;        // They show health and ammunition, so the HUD does not.
    std::array<Displacement, 2> displaced{};

    std::optional<Vec3> muzzle() const { return weapon ? std::optional(weapon->muzzle) : std::nullopt; }
};

}  // namespace fl::client
