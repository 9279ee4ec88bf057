#include "lambdavr/game/client/effects/solids.h"

#include <algorithm>
#include <utility>

#include "goldsrc/world/skeleton.h"
#include "goldsrc/world/surfaces.h"
#include "lambdavr/game/libraries/move_traces.h"
#include "lambdavr/link/scene/rays.h"

namespace fl::effects::inline FL_WIDTH {
namespace {

bool isBrush(const abi::Model* model) {
    return model != nullptr && model->type == abi::ModelType::Brush;
}

Box reachOf(const abi::Model& model, Vec3 origin) {
    return Box{origin, origin}.grownBy(model.radius);
}

world::Trace traceHitboxes(const abi::MoveBody& body, Vec3 start, Vec3 end) {
    const goldsrc::StudioModel& model = *Catalogue::sourceOf(body.studioModel)->studio;
    world::Animation animation{body.sequence,
                               world::frameOf(world::sequenceOf(model, body.sequence), body.frame)};
    std::ranges::copy(body.controllers, animation.controllers.begin());
    std::ranges::copy(body.blending, animation.blending.begin());
    world::Bones bones;
    world::poseBones(model, animation, world::studioPose({body.origin, body.angles}), bones);
    return world::traceHitboxes(model, bones, {}, start, end);
}

world::Trace traceBody(const abi::MoveBody& body, const Box& mover, Vec3 start, Vec3 end, int flags) {
    const bool byHitboxes = body.studioModel != nullptr && mover.size() == Vec3(0) &&
                            (flags & abi::move_trace::kStudioAsBox) == 0 &&
                            !Catalogue::sourceOf(body.studioModel)->studio->hitboxes.empty();
    if (body.brushModel == nullptr && !byHitboxes)
        return world::traceBox(body.bounds, body.origin, mover, start, end);

    const abi::Model& model = byHitboxes ? *body.studioModel : *body.brushModel;
    const bool near = scene::crosses(reachOf(model, body.origin).grownBy(mover.max.z + 1), start, end);
    if (!near) return {.end = end};
    return byHitboxes ? traceHitboxes(body, start, end)
                      : world::traceBrush(brushOf(model, body.origin, body.angles), mover, start, end);
}

}  // namespace

world::BrushModel brushOf(const abi::Model& model, Vec3 origin, Vec3 angles) {
    const goldsrc::Model& source = *Catalogue::sourceOf(&model);
    return {*source.bsp, source.submodel, {origin, angles}};
}

void Solids::gather() {
    if (std::exchange(frame_, world_.frame()) == world_.frame()) return;
    bodies_.clear();
    for (const abi::ClientEntity* entity : world_.present()) {
        const abi::EntityState& state = entity->current;
        const auto solid = static_cast<abi::Solid>(state.solid);
        if (entity == &world_.self() || entity->model == nullptr || solid <= abi::Solid::Trigger) continue;
        const bool brush = isBrush(entity->model);
        if (!brush && state.bounds.size() == Vec3(0)) continue;
        const bool hasPose = !entity->player && Catalogue::sourceOf(entity->model)->studio;

        abi::MoveBody& body =
            bodies_.emplace_back(abi::MoveBody{.origin = state.origin,
                                               .brushModel = brush ? entity->model : nullptr,
                                               .studioModel = hasPose ? entity->model : nullptr,
                                               .bounds = state.bounds,
                                               .entity = entity->index,
                                               .angles = state.angles,
                                               .solid = solid,
                                               .skin = state.skin,
                                               .renderMode = state.renderMode,
                                               .frame = state.frame,
                                               .sequence = state.sequence,
                                               .blending = {state.blending[0], state.blending[1]},
                                               .moveType = state.moveType,
                                               .team = state.team,
                                               .playerClass = state.playerClass,
                                               .user = state.user});
        std::ranges::copy(state.controllers, body.controllers);
    }
}

abi::MoveBody* Solids::body(int index) {
    gather();
    return static_cast<size_t>(index) < bodies_.size() ? &bodies_[index] : nullptr;
}

abi::MoveTrace Solids::trace(Vec3 start, Vec3 end, int flags, abi::PlayerHull hull, int ignoredBody,
                             abi::PlayerMove::BodyFilter ignores) {
    gather();
    const Box mover = libraries::standardBoxOf(hull);
    return libraries::nearestHit(
        bodies_, start, end, {flags, ignoredBody, ignores}, [&](const abi::MoveBody& body) {
            const bool passes = world_.isPlayer(body.entity) && spared_.value_or(body.entity) == body.entity;
            return passes ? world::Trace{.end = end} : traceBody(body, mover, start, end, flags);
        });
}

const goldsrc::MapTexture* Solids::textureAlong(int index, Vec3 start, Vec3 end) {
    const abi::MoveBody* hit = body(index);
    if (hit == nullptr || hit->brushModel == nullptr) return nullptr;
    return world::traceTexture(brushOf(*hit->brushModel, hit->origin, hit->angles), start, end);
}

const abi::ClientEntity* Solids::liquidAt(Vec3 point) const {
    for (const abi::ClientEntity* entity : world_.present()) {
        const abi::EntityState& state = entity->current;
        const bool liquid = state.skin <= abi::contents::kWater && state.skin >= abi::contents::kLava;
        if (liquid && state.solid == 0 && isBrush(entity->model) &&
            world::contentsAt(brushOf(*entity->model, state.origin, state.angles), point) !=
                world::Contents::Empty) {
            return entity;
        }
    }
    return nullptr;
}

int Solids::contentsAt(Vec3 point) const {
    if (world_.present().empty()) return abi::contents::kEmpty;
    const auto contents = static_cast<int>(world::contentsAt({world_.map()}, point));
    const abi::ClientEntity* liquid = contents == abi::contents::kEmpty ? liquidAt(point) : nullptr;
    return liquid != nullptr ? liquid->current.skin : contents;
}

}  // namespace fl::effects::inline FL_WIDTH
