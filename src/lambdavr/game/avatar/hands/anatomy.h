// Tells a view model's weapon from the arms that hold it. No one sign serves for all models: some name their
// bones, some their textures, and some neither, but a hand is still a bone that fingers grow from.
#pragma once

#include <optional>

#include "goldsrc/world/skeleton.h"

namespace fl::hands {

struct WeaponPoint {
    Vec3 position;
    int bone = 0;
};

// In the model's space, as it stands idle. Meshes are numbered as in scene::StudioInstance.
struct Anatomy {
    world::Bones bones;
    uint64_t hiddenMeshes = 0;        // Arms, and spare parts that wait off screen.
    bool separable = true;            // No hidden arm takes much of the weapon with it.
    std::vector<WeaponPoint> weapon;  // The vertices that are left.
    std::vector<Vec3> edges;          // Of their triangles.
    Box weaponBounds;
    std::optional<int> hand;   // The bone that holds it.
    std::optional<Vec3> fist;  // The middle of what that hand holds.
};

// `hiddenTextures` are patterns that say which meshes to hide, in place of the search for arms.
Anatomy anatomyOf(const goldsrc::StudioModel& model,
                  const std::optional<std::vector<std::string>>& hiddenTextures);

}  // namespace fl::hands
