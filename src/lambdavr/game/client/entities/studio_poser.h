// Puts posed studio models into a Scene.
#pragma once

#include <unordered_map>

#include "goldsrc/world/skeleton.h"
#include "lambdavr/game/client/entities/held.h"

namespace fl::client {

// The models that it is given must outlive it.
class StudioPoser {
public:
    // Appends `bones`, which are in the map's space, and an instance with their place and bounds.
    scene::StudioInstance& add(scene::Scene& scene, const goldsrc::Model& model, const world::Bones& bones,
                               Vec3 origin, Vec3 stretch);
    scene::StudioInstance& add(scene::Scene& scene, const goldsrc::Model& model,
                               std::span<const scene::BoneMatrix> bones, Vec3 origin);

private:
    // For each bone, a box in its frame round the vertices that it carries, if it carries any.
    using BoneBoxes = std::vector<std::optional<Box>>;

    template <typename MatrixOf>
    scene::StudioInstance& addEach(scene::Scene& scene, const goldsrc::Model& model, Vec3 origin,
                                   const MatrixOf& matrixOf);
    const BoneBoxes& boxesOf(const goldsrc::StudioModel& model);

    std::unordered_map<const goldsrc::StudioModel*, BoneBoxes> boxes_;
};

// Moves chained bones together, so that `pinned` comes to `pose`.
void pinBones(const goldsrc::StudioModel& model, int pinned, const Pose& pose, world::Bones& bones);

// The same for bones that may scale, of which `pinned` is a copy of one.
void moveBones(const scene::BoneMatrix& pinned, const Pose& pose, std::span<scene::BoneMatrix> bones);

// Gives the instance that was added last to the fist, and mirrors it if that is the left.
void putInFist(scene::Scene& scene, const Fist& fist);

// Like world::chainBones, but a bone that `leader` has too, by name, is put where the leader's is.
void followBones(const goldsrc::StudioModel& model, const Pose& root, world::Bones& bones,
                 const goldsrc::StudioModel& leader, std::span<const scene::BoneMatrix> leaderBones);

}  // namespace fl::client
