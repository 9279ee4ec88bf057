// The part of EntityDrawer that draws those who play together, and their corpses.
#include <algorithm>

#include "core/base/text.h"
#include "lambdavr/game/client/entities/entity_drawer.h"
#include "lambdavr/game/client/entities/entity_effects.h"
#include "lambdavr/game/client/entities/looks.h"
#include "lambdavr/link/scene/rig.h"

namespace fl::client::inline FL_WIDTH {
namespace {

using effects::Catalogue;

Pose poseOf(const abi::EntityState& entity) {
    return {world::orientationOf(entity.angles), entity.origin};
}

// The last of each body part, which in Half-Life's models is the most detailed.
int bodyOf(const abi::EntityState& entity, const Wardrobe::Outfit& outfit) {
    return outfit.isChosen && entity.body == 0 ? 255 : entity.body;
}

// Friends pass through each other. An enemy's hull keeps them further off than this.
float opacityNear(Vec3 eye, const Figure& figure, float legLength) {
    const Vec3 head = figure.head().position;
    const Vec3 feet = figure.origin() - Vec3(0, 0, legLength);
    const Vec3 nearest = glm::mix(feet, head, confine((eye.z - feet.z) / (head.z - feet.z), 0.0f, 1.0f));
    return glm::smoothstep(14.0f, 28.0f, glm::distance(eye, nearest));
}

std::optional<size_t> boneNamed(const goldsrc::StudioModel& model, std::string_view name) {
    const auto found = std::ranges::find_if(
        model.bones, [&](const goldsrc::Bone& bone) { return equalsIgnoringCase(bone.name, name); });
    return found != model.bones.end() ? std::optional(found - model.bones.begin()) : std::nullopt;
}

}  // namespace

bool EntityDrawer::isFigure(const abi::ClientEntity& known) const {
    return known.player && memberIn(frame_->snapshot, known.index) != nullptr &&
           (known.model == nullptr || known.model->type == abi::ModelType::Studio);
}

void EntityDrawer::addPlayers() {
    const protocol::Snapshot& snapshot = frame_->snapshot;
    for (OtherPlayer& player : players_) player.barrel.reset();
    for (const protocol::Member& member : snapshot.members) {
        if (!fx_.world.isPlayer(member.slot) || member.slot == snapshot.player.viewEntity) continue;
        abi::ClientEntity& known = *fx_.world.entity(member.slot);
        if (!fx_.world.isPresent(known)) continue;
        follow(member, known.current);

        // A game whose players have no model calls them all hidden.
        if (known.model == nullptr && fx_.world.self().model == nullptr)
            known.current.effects &= ~abi::effect::kNoDraw;
        if (isFigure(known) && isWanted(known)) addFigure(member, known);
    }
}

void EntityDrawer::follow(const protocol::Member& member, const abi::EntityState& entity) {
    constexpr float kHighestJumpUnits = 64;
    constexpr float kStepUnits = 18;
    const float legs = legLengthOf(entity);
    const abi::MoveTrace below = fx_.solids.trace(
        entity.origin, entity.origin - Vec3(0, 0, legs + kHighestJumpUnits), abi::move_trace::kIgnoreStudio);
    const abi::ClientEntity& ground =
        *fx_.world.entity(below.body > 0 ? fx_.solids.body(below.body)->entity : 0);
    players_[member.slot].figure.follow(
        {.origin = entity.origin,
         .presence = member.presence,
         .carried = poseOf(ground.current) * poseOf(ground.previous).inverse(),
         .onGround = entity.origin.z - below.sweep.end.z < legs + kStepUnits,
         .uneven = !frame_->company.isGuest,
         .seconds = fx_.world.frameSeconds});
}

const EntityDrawer::Weapon* EntityDrawer::weaponOf(const abi::EntityState& entity) {
    const goldsrc::Model* model = Catalogue::sourceOf(fx_.world.models.byIndex(entity.weaponModel));
    if (model == nullptr || !model->studio || model->standIn) return nullptr;
    const auto [entry, isNew] = weapons_.try_emplace(model);
    const GripFinder& find = frame_->company.gripFinder;
    if (isNew) entry->second = {model, find ? find(model->name) : std::nullopt, branchesOf(*model->studio)};
    return &entry->second;
}

void EntityDrawer::addFigure(const protocol::Member& member, abi::ClientEntity& known) {
    scene::Scene& scene = frame_->scene;
    auto& [figure, barrel] = players_[member.slot];
    const Wardrobe::Outfit outfit = frame_->company.wardrobe.outfitOf(member.slot, known.model);
    const goldsrc::Model& model = *Catalogue::sourceOf(outfit.posed);
    const abi::EntityState entity = figure.stateFor(known.current, *model.studio, member.alive);
    Track& track = tracks_[member.slot];
    if ((model.generated && !member.alive) || !advance(entity, outfit.posed, track)) return;
    track.known = &known;
    known.origin = entity.origin;

    // A p_ model has the hand that holds it, under the name that the player's has.
    const Humanoid& humanoid = humanoids_.try_emplace(&model, *model.studio).first->second;
    const std::optional<Humanoid::Limb>& arm = humanoid.arms[1];
    const Weapon* weapon = member.alive ? weaponOf(entity) : nullptr;
    const bool hasGrip = weapon != nullptr && weapon->grip;
    const std::optional<size_t> hand =
        hasGrip && arm ? boneNamed(*weapon->model->studio, model.studio->bones[arm->end].name) : std::nullopt;
    const Pose toHandFrame{glm::conjugate(humanoid.handsInFrame[1])};
    const Pose wrist = hand ? weapon->grip->bones[*hand] * toHandFrame : bareWrist();

    if (member.alive) {
        figure.pose(entity, model, humanoid, track.motion, wrist, bones_);
    } else {
        track.motion.sampleBones(*model.studio, 0, bones_);
        world::chainBones(*model.studio, world::studioPose(track.motion.placement()), bones_);
    }
    const Pose beforeChest{.position = {12, -6, -12}};
    const Pose fist =
        figure.fist(figure.weaponHand())
            .value_or(arm ? bones_[arm->end] * toHandFrame * wrist.inverse() : figure.head() * beforeChest);

    const Moment moment{scene.time, static_cast<float>(scene.time - track.effectStart),
                        glm::distance(fx_.world.head, entity.origin)};
    const float opacity =
        opacityOf(entity, moment) * opacityNear(fx_.world.head, figure, legLengthOf(entity));
    const size_t first = scene.studioModels.size();
    scene::StudioInstance& body = poser_.add(scene, model, bones_, entity.origin, stretchOf(entity, moment));
    body.body = bodyOf(entity, outfit);
    body.skin = entity.skin;
    finishStudio(entity, track, entity.origin, opacity, false);
    scene.studioModels[first].model = outfit.drawn;

    // What they hold looks as they do.
    const auto addHeld = [&](const goldsrc::Model& held) {
        scene::StudioInstance& instance = poser_.add(scene, held, bones_, entity.origin, Vec3(1));
        instance.look = scene.studioModels[first].look;
        instance.light = scene.studioModels[first].light;
    };
    for (size_t side = 0; side < humanoid.arms.size() && member.alive; ++side) {
        if (humanoid.arms[side] || !figure.fist(side)) continue;
        bones_[0] = *figure.fist(side);
        addHeld(frame_->company.wardrobe.mitten());
    }
    if (hasGrip || (weapon != nullptr && arm)) {
        poseWeapon(*weapon, track, fist, hand);
        addHeld(*weapon->model);
    }
    if (opacity <= 0) scene.studioModels.resize(first);

    // Flashes and beams start at the attachments.
    placeAttachments(track, fist.position);
    if (hasGrip || figure.isTracked())
        std::ranges::fill(known.attachments, hasGrip ? fist * weapon->grip->muzzle : fist.position);
    barrel = {fist, known.attachments[0]};
    const Quat aim = figure.isTracked() ? fist.orientation : figure.head().orientation;
    lightFromPlayer(fx_, known, {aim * scene::stageToMap(0), barrel->muzzle});
    lightMuzzle(fx_, known);
    playEvents(track);
}

// What is not in its hand, such as a pack on the back, goes with the player's own bones.
void EntityDrawer::poseWeapon(const Weapon& weapon, const Track& holder, const Pose& fist,
                              std::optional<size_t> hand) {
    const goldsrc::StudioModel& model = *weapon.model->studio;
    world::sampleBones(model, {}, bones_);
    followBones(model, world::studioPose(holder.motion.placement()), bones_, *holder.model->studio,
                std::span(frame_->scene.bones).subspan(*holder.firstBone));
    for (size_t bone = 0; weapon.grip && bone < model.bones.size(); ++bone) {
        if (!hand || weapon.branches[*hand][bone]) bones_[bone] = fist * weapon.grip->bones[bone];
    }
}

// Half-Life leaves the player's slot in its render amount.
void EntityDrawer::addCorpse(const abi::ClientEntity& known) {
    const Wardrobe::Outfit outfit =
        frame_->company.wardrobe.outfitOf(known.current.renderAmount, known.model);
    abi::EntityState entity = atEase(known.current);
    entity.body = bodyOf(entity, outfit);
    Track& track = tracks_[known.index];
    if (Catalogue::sourceOf(outfit.posed)->generated || !advance(entity, outfit.posed, track)) return;
    track.known = nullptr;
    const size_t first = frame_->scene.studioModels.size();
    add(entity, track);
    for (scene::StudioInstance& instance : std::span(frame_->scene.studioModels).subspan(first))
        instance.model = outfit.drawn;
}

}  // namespace fl::client::inline FL_WIDTH
