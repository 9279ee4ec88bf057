#include "lambdavr/game/server/physics/shapes.h"

#include <algorithm>

namespace fl::server::inline FL_WIDTH {
namespace {

// A studio model's flag: even boxes collide with its hitboxes. Tentacles have it.
constexpr int kAlwaysUseHitboxes = 1 << 9;

}  // namespace

world::Trace Shapes::trace(const Edict& entity, const Box& mover, Vec3 start, Vec3 end) {
    if (entity.vars.solid == Solid::Bsp) {
        if (entity.vars.modelIndex == 1 && resources_.map() && isZero(entity.vars.angles)) {
            const Vec3 origin = entity.vars.origin + world::hullOffset(mover);
            const world::Tree tree =
                localTrees_.around(*resources_.map(), world::hullFor(mover), start - origin, end - origin);
            return world::traceTree(tree, origin, start, end);
        }
        if (const auto brushes = brushesOf(entity)) return world::traceBrush(*brushes, mover, start, end);
    }
    if (usesHitboxes(entity, mover))
        return world::traceHitboxes(*studioModelOf(entity), bonesOf(entity), mover, start, end);
    return world::traceBox(entity.vars.bounds, entity.vars.origin, mover, start, end);
}

bool Shapes::contains(const Edict& entity, const Box& mover, Vec3 point) {
    return trace(entity, mover, point, point).startSolid;
}

int Shapes::worldContentsAt(const Vec3& point) {
    if (!resources_.map()) return abi::contents::kEmpty;
    const world::Tree tree = localTrees_.around(*resources_.map(), world::Hull::Point, point, point);
    return tree.contentsBelow(tree.root, point);
}

void Shapes::endLevel() {
    posed_ = {};
    localTrees_.clear();
}

std::optional<world::BrushModel> Shapes::brushesOf(const Edict& entity) const {
    const goldsrc::Model* model = resources_.modelOf(entity);
    if (!model || !model->bsp) return std::nullopt;
    const EntityVars& vars = entity.vars;
    const Vec3 angles = vars.solid == Solid::Bsp ? vars.angles : Vec3(0);
    return world::BrushModel{*model->bsp, model->submodel, {vars.origin, angles}};
}

const goldsrc::StudioModel* Shapes::studioModelOf(const Edict& entity) const {
    const goldsrc::Model* model = resources_.modelOf(entity);
    return model ? model->studio.get() : nullptr;
}

bool Shapes::usesHitboxes(const Edict& entity, const Box& mover) const {
    const goldsrc::Model* model = resources_.modelOf(entity);
    if (!model || !model->studio || model->standIn || model->studio->hitboxes.empty()) return false;
    if (model->studio->flags & kAlwaysUseHitboxes) return true;
    return isZero(mover.size()) && !(game_.globals.traceFlags & abi::kTraceSimpleBox);
}

const world::Bones& Shapes::bonesOf(const Edict& entity) {
    const EntityVars& vars = entity.vars;
    PoseKey key{studioModelOf(entity), vars.origin, vars.angles, vars.sequence, vars.frame};
    std::ranges::copy(vars.controllers, key.controllers.begin());
    std::ranges::copy(vars.blending, key.blending.begin());
    if (hasAny(vars, flag::kClient)) {
        // A player stays upright wherever they look, and nothing sets their controllers.
        constexpr float kCentred = 127;
        key.angles = {0, vars.angles.y, 0};
        key.controllers.fill(kCentred);
        key.blending.fill(kCentred);
    }
    if (key == posed_) return bones_;

    posed_ = key;
    const float frame = world::frameOf(world::sequenceOf(*key.model, key.sequence), key.frame);
    world::poseBones(*key.model, {key.sequence, frame, key.controllers, key.blending},
                     world::studioPose({key.origin, key.angles}), bones_);
    return bones_;
}

}  // namespace fl::server::inline FL_WIDTH
