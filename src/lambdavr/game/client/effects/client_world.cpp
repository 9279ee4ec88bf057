#include "lambdavr/game/client/effects/client_world.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "core/base/text.h"
#include "goldsrc/files/file_view.h"

namespace fl::effects::inline FL_WIDTH {
namespace {

// Assignment goes field by field, because GLM's vectors have an operator of their own.
void copy(abi::EntityState& to, const abi::EntityState& from) {
    std::memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof to);
}

}  // namespace

void ClientWorld::clearLevel() {
    for (const auto& known : entities_) {
        if (known) *known = {.index = known->index, .player = known->player};
    }
    present_.clear();
    models.clearLevel();
    running_ = false;
    ++frame_;  // Whatever was gathered for the last one is out of date.
}

void ClientWorld::receive(const protocol::Snapshot& snapshot) {
    const auto now = static_cast<float>(snapshot.time + snapshot.unsimulatedTime);
    frameSeconds = std::exchange(running_, true) ? std::max(now - time, 0.0f) : 0;
    time = now;
    ++frame_;
    self_ = std::clamp(snapshot.player.index, 1, protocol::kMaxSlots);
    if (snapshot.level && std::exchange(slots_, snapshot.level->slots) != snapshot.level->slots) {
        for (int slot = 1; slot <= protocol::kMaxSlots; ++slot) entity(slot)->player = isPlayer(slot);
    }

    const double step = snapshot.time - std::exchange(simulatedTime_, snapshot.time);
    const float share = step > 0 ? snapshot.unsimulatedTime / static_cast<float>(step) : 0;
    present_.clear();
    const auto take = [&](const abi::EntityState& state) {
        abi::ClientEntity* known = entity(state.index);
        if (known == nullptr || !goldsrc::isSane(state.origin) || !goldsrc::isSane(state.angles)) return;
        copy(known->previous, known->current.messageNumber + 1 == frame_ ? known->current : state);
        copy(known->current, state);
        known->current.messageNumber = frame_;
        known->current.messageTime = time;
        runAhead(*known, share);
        known->model = models.byIndex(state.modelIndex);
        if (known->previous.messageNumber + 1 != frame_) {
            for (Vec3& attachment : known->attachments) attachment = state.origin;
        }
        present_.push_back(known);
    };
    take({.modelIndex = 1, .solid = static_cast<int16_t>(abi::Solid::Bsp), .moveType = abi::MoveType::Push});
    for (const abi::EntityState& state : snapshot.entities) take(state);
}

// The game is up to a millisecond behind the clock, by a different amount in each frame. A lift and all that
// rides it would judder, so they go on by that share of their last move. What a think has moved does not.
void ClientWorld::runAhead(abi::ClientEntity& entity, float share) {
    constexpr float kTeleportUnits = 128;
    abi::EntityState& state = entity.current;
    const world::Placement last = std::exchange(simulated_[entity.index], {state.origin, state.angles});
    const bool isPusher = state.moveType == abi::MoveType::Push;
    if (entity.previous.messageNumber + 1 == frame_ &&
        glm::distance(last.origin, state.origin) < kTeleportUnits &&
        (isPusher || state.animationTime == entity.previous.animationTime)) {
        state.origin += (state.origin - last.origin) * share;
        for (int axis = 0; isPusher && state.angles != last.angles && axis < 3; ++axis)
            state.angles[axis] += world::angleBetween(last.angles[axis], state.angles[axis]) * share;
    }
    entity.origin = state.origin;
    entity.angles = state.angles;
}

abi::ClientEntity* ClientWorld::entity(int index) {
    if (index < 0 || index >= abi::kMaxEntities) return nullptr;
    libraries::SharedPtr<abi::ClientEntity>& slot = entities_[index];
    if (!slot) {
        slot = libraries::makeShared<abi::ClientEntity>();
        slot->index = index;
        slot->player = isPlayer(index);
    }
    return slot.get();
}

std::optional<Vec3> ClientWorld::pointOf(int reference) {
    const abi::ClientEntity& known = *entity(abi::entityOf(reference));
    if (!isPresent(known)) return std::nullopt;
    const int attachment = abi::attachmentOf(reference);
    const bool attached = attachment >= 1 && attachment <= std::ssize(known.attachments);
    return attached ? known.attachments[attachment - 1] : known.origin;
}

float ClientWorld::random(float low, float high) {
    return low + (high - low) * static_cast<float>(erand48(seed_.data()));
}

int ClientWorld::randomInteger(int low, int high) {
    if (high <= low) return low;
    return static_cast<int>(low + std::floor(erand48(seed_.data()) * (1.0 + high - low)));
}

Vec3 ClientWorld::randomIn(const Box& box) {
    return {random(box.min.x, box.max.x), random(box.min.y, box.max.y), random(box.min.z, box.max.z)};
}

Vec3 ClientWorld::randomDirection() {
    const float height = random(-1, 1);
    const float turn = random(0, 2 * kPi);
    return {Vec2(std::cos(turn), std::sin(turn)) * std::sqrt(1 - height * height), height};
}

void ClientWorld::playAt(Vec3 origin, const SoundFamily& family, float volume, float attenuation, int pitch) {
    sounds.push_back({.name = fl::format("{}{}.wav", family.stem, randomInteger(family.first, family.last)),
                      .origin = origin,
                      .volume = volume,
                      .attenuation = attenuation,
                      .pitch = pitch});
}

}  // namespace fl::effects::inline FL_WIDTH
