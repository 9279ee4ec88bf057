#include "lambdavr/game/client/entities/entity_drawer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/console/syntax.h"
#include "goldsrc/files/file_view.h"
#include "goldsrc/world/surfaces.h"
#include "lambdavr/game/client/entities/entity_effects.h"
#include "lambdavr/game/client/entities/looks.h"

namespace fl::client::inline FL_WIDTH {
namespace {

using abi::EntityState;

// A map can give an entity any number, and a save holds static entities as bare bytes.
bool isDrawable(const EntityState& entity) {
    using goldsrc::isSane;
    return (entity.effects & abi::effect::kNoDraw) == 0 && isSane(entity.origin) && isSane(entity.angles) &&
           isSane(entity.frame) && isSane(entity.scale) && isSane(entity.animationTime);
}

bool isBeam(const EntityState& entity) {
    return entity.type == EntityState::kBeam;
}

bool follows(const EntityState& entity) {
    return entity.moveType == abi::MoveType::Follow && entity.aimEntity > 0;
}

// The client's own entities are drawn where their ClientEntity says, and have no number for their noise.
EntityState stateOf(const abi::ClientEntity& entity) {
    EntityState state = entity.current;
    state.origin = entity.origin;
    state.angles = entity.angles;
    state.index = 0;
    return state;
}

scene::StudioInstance shellOf(scene::StudioInstance instance, const EntityState& entity,
                              const scene::Picture& chrome) {
    const auto& [r, g, b] = entity.renderColour;
    instance.look = {scene::Blend::Additive, effects::colourOf({r, g, b})};
    instance.shell = chrome;
    instance.shellThickness = static_cast<float>(std::clamp(entity.renderAmount, 16, 255)) / 128;
    instance.bounds = instance.bounds.grownBy(instance.shellThickness);
    return instance;
}

// But for rounding, and for a step of a controller, which the library has only as a byte.
bool isAlike(const LibraryPoser::Drawing& drawing, const world::Bones& bones) {
    const Vec4 tolerance(0.05f, 0.05f, 0.05f, 0.5f);
    for (size_t bone = 0; bone < drawing.model->studio->bones.size(); ++bone) {
        const scene::BoneMatrix difference = drawing.bones[bone] - scene::matrixOf(bones[bone]);
        for (int row = 0; row < 3; ++row)
            if (glm::any(glm::greaterThan(glm::abs(difference[row]), tolerance))) return false;
    }
    return true;
}

}  // namespace

EntityDrawer::EntityDrawer(const goldsrc::Bsp& map, effects::Effects& fx, const abi::ClientFunctions& library,
                           LibraryPoser& libraryPoser)
    : fx_(fx), library_(library), libraryPoser_(libraryPoser) {
    worldMotion_.waveHeight = console::parseNumber(map.entities.front().value("WaveHeight")) / 8;
}

void EntityDrawer::begin(const Frame& frame) {
    frame_ = &frame;
    ++frameNumber_;
    glows_.begin(frame.scene);
    frame.scene.worldMotion = worldMotion_;
    frame.scene.brushes.reserve(frame.snapshot.entities.size());
    frame.scene.bones.reserve(lastBoneCount_);
    frame.scene.effects.reserve(lastQuadCount_);
}

void EntityDrawer::end() {
    lastBoneCount_ = frame_->scene.bones.size();
    lastQuadCount_ = frame_->scene.effects.size();
    frame_ = nullptr;
}

void EntityDrawer::addServerEntities() {
    const protocol::Snapshot& snapshot = frame_->snapshot;
    const auto entities = fx_.world.present().subspan(1);
    const bool hasCompany = !snapshot.members.empty();
    late_.clear();
    if (!entities.empty()) tracks_.resize(std::max<size_t>(tracks_.size(), entities.back()->index + 1));
    for (abi::ClientEntity* known : entities) {
        if (known->index == snapshot.player.viewEntity || isBeam(known->current)) continue;
        playEntityEffects(fx_, *known);
        if ((hasCompany && isFigure(*known)) || !isWanted(*known)) continue;
        if (hasCompany && known->current.renderFx == abi::RenderFx::DeadPlayer) {
            addCorpse(*known);
            continue;
        }

        Track& track = tracks_[known->index];
        if (!advance(known->current, known->model, track)) continue;
        track.known = known;
        known->origin = track.motion.placement().origin;
        known->angles = track.motion.placement().angles;
        known->mouthOpening = static_cast<uint8_t>(scene::mouthOpening(frame_->mouths, known->index));
        addOrDefer(known->current, track);
    }
    if (hasCompany) addPlayers();

    staticTracks_.resize(snapshot.level->staticEntities.size());
    for (size_t index = 0; const EntityState& entity : snapshot.level->staticEntities) {
        Track& track = staticTracks_[index++];
        if (advance(entity, fx_.world.models.byIndex(entity.modelIndex), track)) addOrDefer(entity, track);
    }
    for (const auto& [entity, track] : late_) add(*entity, *track);
}

void EntityDrawer::addViewModel(ViewModel& viewModel) {
    Track& track = viewModelTrack_;
    if (std::exchange(viewModel.restarted, false)) track = {};
    const EntityState state = stateOf(viewModel.entity);
    if (!advance(state, viewModel.entity.model, track) || !track.model->studio) return;
    track.known = &viewModel.entity;

    std::vector<scene::StudioInstance>& instances = frame_->scene.studioModels;
    const size_t first = instances.size();
    add(state, track);
    for (scene::StudioInstance& instance : std::span(instances).subspan(first))
        instance.inFront = frame_->view.window.has_value();
    if (frame_->view.weapon && !frame_->view.weapon->shown) instances.resize(first);
}

// They are lit as the head is, because a hand may be inside a wall.
void EntityDrawer::addHeldModels() {
    scene::Scene& scene = frame_->scene;
    for (const HeldModel& held : frame_->view.held) {
        fx_.world.models.keep(held.model);
        std::ranges::transform(held.bones, bones_.begin(),
                               [&](const Pose& bone) { return held.fist.pose * bone; });
        poser_.add(scene, *held.model, bones_, held.fist.pose.position, Vec3(1)).light = heldLight_.lightAt(
            {scene.assets->world(), frame_->snapshot.sky, scene.lightStyles, frame_->view.head.position},
            fx_.world.head, false);
        putInFist(scene, held.fist);
        if (held.worn) scene.studioModels.back().holder = scene::Holder::Nobody;
    }
}

void EntityDrawer::addLoose(abi::ClientEntity& entity) {
    Track track;
    const EntityState state = stateOf(entity);
    if (frame_ != nullptr && advance(state, entity.model, track)) add(state, track);
}

void EntityDrawer::addBeams() {
    for (const abi::ClientEntity* known : fx_.world.present()) {
        if (!isBeam(known->current) || !isDrawable(known->current)) continue;
        EntityState entity = known->current;
        const abi::RenderMode kind = std::exchange(entity.renderMode, abi::RenderMode::Additive);
        const float opacity = opacityOf(entity, {frame_->scene.time});
        entity.renderMode = kind;
        fx_.beams.drawEntity(entity, opacity, frame_->scene.effects);
    }
}

bool EntityDrawer::isWanted(abi::ClientEntity& known) const {
    const abi::EntityKind kind = known.player ? abi::EntityKind::Player : abi::EntityKind::Normal;
    return known.model == nullptr || library_.shouldShow == nullptr ||
           library_.shouldShow(kind, &known, known.model->name);
}

// False if there is nothing to draw.
bool EntityDrawer::advance(const EntityState& entity, const abi::Model* model, Track& track) {
    const goldsrc::Model* source = effects::Catalogue::sourceOf(model);
    if (source == nullptr || !isDrawable(entity)) return false;
    if (track.frame + 1 != frameNumber_ || track.model != source) track = {.model = source};
    track.frame = frameNumber_;
    track.firstBone.reset();
    if (std::exchange(track.effect, entity.renderFx) != entity.renderFx)
        track.effectStart = frame_->scene.time;
    track.motion.update(entity, source->studio.get(), frame_->scene.time);
    return true;
}

// Followers need their leaders' bones, and glows need every brush that could hide them.
void EntityDrawer::addOrDefer(const EntityState& entity, Track& track) {
    if (follows(entity) || track.model->sprite) {
        late_.emplace_back(&entity, &track);
    } else {
        add(entity, track);
    }
}

const EntityDrawer::Track* EntityDrawer::leaderOf(const EntityState& entity) const {
    if (!follows(entity) || entity.aimEntity >= std::ssize(tracks_)) return nullptr;
    const Track& leader = tracks_[entity.aimEntity];
    return leader.frame == frameNumber_ ? &leader : nullptr;
}

void EntityDrawer::add(const EntityState& entity, Track& track) {
    scene::Scene& scene = frame_->scene;
    const Track* leader = leaderOf(entity);
    const Vec3 origin = (leader != nullptr ? *leader : track).motion.placement().origin;
    const Moment moment{scene.time, static_cast<float>(scene.time - track.effectStart),
                        glm::distance(fx_.world.head, origin)};
    const float opacity = opacityOf(entity, moment);
    if (opacity <= 0) return;

    if (track.model->studio) {
        addStudio(entity, track, stretchOf(entity, moment), opacity);
    } else if (track.model->sprite) {
        addSprite(entity, *track.model, origin, opacity);
    } else {
        const Quat orientation = entity.angles == Vec3(0) ? Quat() : world::orientationOf(entity.angles);
        scene.brushes.push_back({track.model,
                                 {orientation, origin},
                                 brushLook(entity, opacity),
                                 surfaceMotionOf(entity),
                                 highlightOf(entity)});
    }
}

float EntityDrawer::highlightOf(const EntityState& entity) const {
    return entity.index != 0 && std::ranges::count(frame_->view.highlighted, entity.index) != 0 ? 1 : 0;
}

void EntityDrawer::addStudio(const EntityState& entity, Track& track, Vec3 stretch, float opacity) {
    scene::Scene& scene = frame_->scene;
    const goldsrc::StudioModel& model = *track.model->studio;
    const Track* leader = leaderOf(entity);
    world::Placement placement = (leader != nullptr ? *leader : track).motion.placement();
    if (entity.index == fx_.world.self().index) placement.angles.x = 0;  // A player's pitch is only aim.
    for (const Displacement& displaced : frame_->view.displaced) {
        if (displaced.entity == entity.index) placement.origin += displaced.offset;
    }

    track.motion.sampleBones(
        model, track.known != nullptr ? static_cast<float>(track.known->mouthOpening) : 0, bones_);
    if (leader != nullptr && leader->firstBone) {
        followBones(model, world::studioPose(placement), bones_, *leader->model->studio,
                    std::span(scene.bones).subspan(*leader->firstBone));
    } else {
        world::chainBones(model, world::studioPose(placement), bones_);
    }
    const std::optional<HeldWeapon>& weapon = frame_->view.weapon;
    const bool inHand = weapon && &track == &viewModelTrack_;
    if (const auto drawings = leader == nullptr ? askLibrary(entity, track, inHand) : std::nullopt) {
        for (LibraryPoser::Drawing drawing : *drawings) {
            if (inHand)
                moveBones(drawings->front().bones[weapon->pinnedBone], weapon->fist.pose * weapon->pin,
                          drawing.bones);
            scene::StudioInstance& instance =
                poser_.add(scene, *drawing.model, drawing.bones, placement.origin);
            instance.body = drawing.body;
            instance.skin = drawing.skin;
            finishStudio(entity, track, placement.origin, opacity, inHand);
        }
    } else {
        if (inHand) pinBones(model, weapon->pinnedBone, weapon->fist.pose * weapon->pin, bones_);
        scene::StudioInstance& instance = poser_.add(scene, *track.model, bones_, placement.origin, stretch);
        instance.body = entity.body;
        instance.skin = entity.skin;
        finishStudio(entity, track, placement.origin, opacity, inHand);
    }

    if (track.known == nullptr) return;
    if (track.firstBone && (!inHand || weapon->shown))
        placeAttachments(track, inHand ? weapon->muzzle : placement.origin);
    lightMuzzle(fx_, *track.known);
    playEvents(track);
}

// Nothing if our own pose, which is in `bones_`, will do. Most libraries have Half-Life's renderer, which
// agrees with ours at many times the cost. So one that agrees is asked again only now and then, or on a
// change.
std::optional<std::span<const LibraryPoser::Drawing>> EntityDrawer::askLibrary(const EntityState& entity,
                                                                               Track& track, bool inHand) {
    constexpr double kTrustSeconds = 1;
    const double time = frame_->scene.time;
    const goldsrc::StudioModel& model = *track.model->studio;
    const std::array state{entity.sequence, entity.body, int{entity.skin},
                           static_cast<int>(entity.scale * 256)};
    if (libraryPoser_.renderer == nullptr || track.known == nullptr || track.known->player ||
        (time < track.agreedUntil && state == track.agreedState))
        return std::nullopt;

    // Half-Life's renderer would crash on a missing sequence, and these effects would use up our chance.
    const auto isStill = [](const goldsrc::Sequence& sequence) { return sequence.animationFile < 0; };
    if (track.model->standIn || std::ranges::any_of(model.sequences, isStill) || entity.sequence < 0 ||
        (entity.renderFx >= abi::RenderFx::Distort && entity.renderFx <= abi::RenderFx::Explode))
        return std::nullopt;

    const std::span<const LibraryPoser::Drawing> drawings =
        libraryPoser_.draw(*track.known, track.motion, time);
    const bool isFirstOurs = !drawings.empty() && drawings[0].model == track.model;
    if (isFirstOurs && drawings.size() == 1 && drawings[0].body == entity.body &&
        drawings[0].skin == entity.skin && isAlike(drawings[0], bones_)) {
        track.agreedState = state;
        // Spread out, so that a level's entities are not all asked in one frame.
        if (time >= track.differedUntil)
            track.agreedUntil = time + kTrustSeconds * (1 + entity.index % 16 / 16.0);
        return std::nullopt;
    }
    track.differedUntil = time + kTrustSeconds;

    // A hand keeps its weapon, even if the library would hide it or mirror it for a flat screen.
    if (inHand &&
        (!isFirstOurs || glm::determinant(Mat3(drawings[0].bones[frame_->view.weapon->pinnedBone])) < 1e-3f))
        return std::nullopt;
    return drawings;
}

// The instance that was added last.
void EntityDrawer::finishStudio(const EntityState& entity, Track& track, Vec3 origin, float opacity,
                                bool inHand) {
    scene::Scene& scene = frame_->scene;
    scene::StudioInstance& instance = scene.studioModels.back();
    const bool isOwn = instance.model == track.model;
    if (isOwn) track.firstBone = instance.firstBone;
    if (inHand) {
        if (const goldsrc::ModelPtr& armless = frame_->view.weapon->armless; armless && isOwn) {
            fx_.world.models.keep(armless);
            instance.model = armless.get();
        }
        putInFist(scene, frame_->view.weapon->fist);
    }
    instance.highlight = highlightOf(entity);
    instance.look = studioLook(entity, opacity);
    instance.light = track.light.lightAt(
        {scene.assets->world(), frame_->snapshot.sky, scene.lightStyles, frame_->view.head.position}, origin,
        (entity.effects & abi::effect::kLightFromCeiling) != 0);
    if (instance.look.blend == scene::Blend::Additive) instance.light = {};  // It is light itself.
    if (frame_->castsShadows && isOwn && entity.index != 0 && !follows(entity) &&
        instance.look.blend == scene::Blend::Opaque)
        track.shadow.cast(instance.bounds, fx_.world.models.shadow(), scene);
    if (entity.renderFx == abi::RenderFx::GlowShell)
        scene.studioModels.push_back(
            shellOf(instance, entity, effects::Catalogue::pictureOf(fx_.shellChrome, 0)));
}

void EntityDrawer::placeAttachments(const Track& track, Vec3 fallback) const {
    const std::vector<goldsrc::Attachment>& attachments = track.model->studio->attachments;
    const auto bones = std::span(frame_->scene.bones).subspan(*track.firstBone);
    for (size_t index = 0; Vec3 & point : track.known->attachments) {
        point = index < attachments.size()
                    ? Vec4(attachments[index].position, 1) * bones[attachments[index].bone]
                    : fallback;
        ++index;
    }
}

void EntityDrawer::playEvents(Track& track) const {
    const world::Animation& now = track.motion.animation();
    const goldsrc::Sequence& sequence = world::sequenceOf(*track.model->studio, now.sequence);

    // One that comes into sight has missed what is long past. A think may set the frame back a little.
    constexpr float kSlackFrames = 1.5f;
    if (track.eventSequence < 0) track.eventFrame = now.frame - kSlackFrames;
    const bool continues = track.eventSequence < 0 || track.eventSequence == now.sequence;
    track.eventSequence = now.sequence;
    const float before = continues ? track.eventFrame : -1;
    if (now.frame <= before && now.frame > before - kSlackFrames) return;
    track.eventFrame = now.frame;

    for (const goldsrc::AnimationEvent& event : sequence.events) {
        const auto frame = static_cast<float>(event.frame);
        const bool passed = now.frame > before ? frame > before && frame <= now.frame
                                               : frame <= now.frame || (sequence.loops && frame > before);
        if (!passed || event.event < abi::StudioEvent::kFirstForClient || library_.studioEvent == nullptr)
            continue;
        abi::StudioEvent record{event.frame, event.event};
        event.options.copy(record.options, sizeof record.options - 1);
        library_.studioEvent(&record, track.known);
    }
}

// A sprite that follows a studio model names one of its attachments in `body`, from 1.
std::optional<Vec3> EntityDrawer::attachmentOf(const EntityState& entity) const {
    const Track* leader = leaderOf(entity);
    if (leader == nullptr || !leader->firstBone) return std::nullopt;
    const std::vector<goldsrc::Attachment>& attachments = leader->model->studio->attachments;
    if (entity.body < 1 || entity.body > std::ssize(attachments)) return std::nullopt;
    const goldsrc::Attachment& attachment = attachments[entity.body - 1];
    return Vec4(attachment.position, 1) * frame_->scene.bones[*leader->firstBone + attachment.bone];
}

void EntityDrawer::addSprite(const EntityState& entity, const goldsrc::Model& model, Vec3 origin,
                             float opacity) {
    scene::Scene& scene = frame_->scene;
    const auto lastFrame = static_cast<float>(model.sprite->frames.size() - 1);
    scene::SpriteInstance sprite{.model = &model,
                                 .origin = attachmentOf(entity).value_or(origin),
                                 .angles = entity.angles,
                                 .frame = static_cast<int>(std::clamp(entity.frame, 0.0f, lastFrame)),
                                 .scale = entity.scale > 0 ? entity.scale : 1,
                                 .look = spriteLook(entity, opacity)};
    if (entity.renderMode == abi::RenderMode::Glow) {
        if (!glows_.shape(scene, fx_.world.head, entity.renderFx, sprite)) return;
    } else if (model.sprite->blend == goldsrc::SpriteBlend::AlphaTest &&
               sprite.look.blend != scene::Blend::Additive) {
        // Cut-out sprites are things, such as plants, and not light.
        sprite.look.colour *=
            glm::min(world::lightAt(scene.assets->world(), sprite.origin, scene.lightStyles), 1.0f);
    }
    scene.sprites.push_back(sprite);
}

}  // namespace fl::client::inline FL_WIDTH
