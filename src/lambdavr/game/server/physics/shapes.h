// The shape of one entity: its brushes, its animated hitboxes or its box.
#pragma once

#include <optional>

#include "goldsrc/world/skeleton.h"
#include "lambdavr/game/server/physics/local_trees.h"
#include "lambdavr/game/server/state/resources.h"

namespace fl::server::inline FL_WIDTH {

class Shapes {
public:
    Shapes(const Game& game, const Resources& resources) : game_(game), resources_(resources) {}

    // Moves `mover`, a box about the moving point, against the entity alone.
    world::Trace trace(const Edict& entity, const Box& mover, Vec3 start, Vec3 end);
    bool contains(const Edict& entity, const Box& mover, Vec3 point);

    // Of the map alone.
    int worldContentsAt(const Vec3& point);

    // Nothing unless its model is made of brushes. Only solid brushes turn with their entity.
    std::optional<world::BrushModel> brushesOf(const Edict& entity) const;

    // Null unless it has a studio model.
    const goldsrc::StudioModel* studioModelOf(const Edict& entity) const;

    // In the world. The entity must have a studio model. Valid until the next call on this object.
    const world::Bones& bonesOf(const Edict& entity);

    void endLevel();

private:
    // All that a pose depends on.
    struct PoseKey {
        const goldsrc::StudioModel* model = nullptr;
        Vec3 origin;
        Vec3 angles;
        int sequence = 0;
        float frame = 0;
        std::array<float, 4> controllers{};
        std::array<float, 2> blending{};

        bool operator==(const PoseKey&) const = default;
    };

    bool usesHitboxes(const Edict& entity, const Box& mover) const;

    const Game& game_;
    const Resources& resources_;
    PoseKey posed_;  // The last one is kept, because a shotgun's pellets meet the same body.
    world::Bones bones_;
    LocalTrees localTrees_;
};

}  // namespace fl::server::inline FL_WIDTH
