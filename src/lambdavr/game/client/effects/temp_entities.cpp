#include "lambdavr/game/client/effects/temp_entities.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fl::effects::inline FL_WIDTH {
namespace {

namespace flag = abi::temp;

struct BounceSound {
    int material;
    SoundFamily family;
};

constexpr BounceSound kBounceSounds[] = {
    {material::kGlass, {"debris/glass", 1, 4}},       {material::kMetal, {"debris/metal", 1, 6}},
    {material::kFlesh, {"debris/flesh", 1, 7}},       {material::kWood, {"debris/wood", 1, 4}},
    {material::kConcrete, {"debris/concrete", 1, 3}}, {material::kShrapnel, kRicochets},
    {material::kShell, {"player/pl_shell", 1, 3}},    {material::kShotgunShell, {"weapons/sshell", 1, 3}},
};

bool has(const abi::TempEntity& temp, int flags) {
    return (temp.flags & flags) != 0;
}

}  // namespace

TempEntities::TempEntities(ClientWorld& world, Solids& solids)
    : world_(world), solids_(solids), pool_(kMaxTempEntities) {
    clear();
}

void TempEntities::clear() {
    active = free = nullptr;
    for (abi::TempEntity& temp : pool_) temp.next = std::exchange(free, &temp);
}

abi::TempEntity* TempEntities::add(Vec3 origin, const abi::Model* model, bool important) {
    abi::TempEntity* temp = free;
    if (temp != nullptr) {
        free = std::exchange(temp->next, active);
        active = temp;
    } else if (important) {
        for (temp = active; temp != nullptr && temp->priority != 0;) temp = temp->next;
    }
    if (temp == nullptr) return nullptr;

    *temp = {.flags = model == nullptr ? flag::kNoModel : 0,
             .dieTime = world_.time + 0.75f,
             .lastFrame = model != nullptr ? static_cast<float>(model->frameCount - 1) : 0,
             .fadeSpeed = 0.5f,
             .bounce = 1,
             .next = temp->next,
             .priority = important,
             .owner = -1};
    abi::ClientEntity& entity = temp->entity;
    entity.model = model;
    entity.origin = origin;
    entity.current = {.scale = 1,
                      .renderAmount = 255,
                      .renderColour = {255, 255, 255},
                      .animationTime = world_.time,
                      .frameRate = 1};
    entity.baseline.renderAmount = 255;
    return temp;
}

// A shower of gibs would be deafening if each were heard, and a shell is heard only if it lands hard.
void TempEntities::playBounce(const abi::TempEntity& temp, float damping) {
    const auto sound = std::ranges::find(kBounceSounds, temp.hitSound, &BounceSound::material);
    if (sound == std::end(kBounceSounds) || damping <= 0) return;
    const bool shell = temp.hitSound == material::kShell || temp.hitSound == material::kShotgunShell;
    const float fallSpeed = std::abs(temp.entity.baseline.origin.z);
    const int oneIn = !shell ? 6 : fallSpeed < 200 ? 4 : 1;
    if (world_.randomInteger(1, oneIn) != 1) return;
    const float volume = 0.8f * std::min(fallSpeed / (shell ? 350.0f : 450.0f), 1.0f);
    world_.playAt(temp.entity.origin, sound->family, volume, abi::sound::kNormalAttenuation,
                  world_.randomInteger(95, 105));
}

// False once it is over.
bool TempEntities::age(abi::TempEntity& temp) const {
    abi::EntityState& state = temp.entity.current;
    if (has(temp, flag::kAnimate | flag::kCycleFrames)) {
        state.frame += world_.frameSeconds * (has(temp, flag::kAnimate) ? state.frameRate : 10);
        if (state.frame >= temp.lastFrame + 1) {
            if (!has(temp, flag::kLoop | flag::kCycleFrames)) return false;
            state.frame = 0;
        }
    }
    const float overdue = world_.time - temp.dieTime;
    if (overdue <= 0) return true;
    if (!has(temp, flag::kFadeOut)) return false;
    if (state.renderMode == abi::RenderMode::Normal) state.renderMode = abi::RenderMode::Texture;
    state.renderAmount = static_cast<int>(static_cast<float>(temp.entity.baseline.renderAmount) *
                                          (1 - overdue * temp.fadeSpeed));
    return state.renderAmount > 0;
}

void TempEntities::collide(abi::TempEntity& temp, Vec3 from) {
    constexpr float kRestingSpeed = 30;
    const int flags =
        abi::move_trace::kStudioAsBox | (has(temp, flag::kHitsAll) ? 0 : abi::move_trace::kWorldOnly);
    abi::MoveTrace hit = solids_.trace(from, temp.entity.origin, flags);
    if (hit.sweep.fraction == 1) return;
    if (temp.onHit != nullptr) temp.onHit(&temp, &hit);

    const float damping = temp.bounce * (has(temp, flag::kGravity | flag::kHalfGravity) ? 0.5f : 1);
    playBounce(temp, damping);
    temp.entity.origin = hit.sweep.end;
    velocityOf(temp) = glm::reflect(velocityOf(temp), hit.sweep.normal) * damping;
    if (has(temp, flag::kDiesOnHit)) {
        temp.flags &= ~flag::kFadeOut;
        temp.dieTime = world_.time;
    } else if (hit.sweep.normal.z > 0.9f && velocityOf(temp).z < kRestingSpeed) {
        temp.flags &=
            ~(flag::kGravity | flag::kHalfGravity | flag::kRotate | flag::kHitsWorld | flag::kHitsAll);
        velocityOf(temp) = {};
        temp.entity.angles *= Vec3(0, 1, 0);
    }
}

void TempEntities::move() {
    const float seconds = world_.frameSeconds;
    for (abi::Pointer<abi::TempEntity>* link = &active; *link != nullptr;) {
        abi::TempEntity& temp = **link;
        if (!age(temp)) {
            *link = std::exchange(temp.next, free);
            free = &temp;
            continue;
        }
        link = &temp.next;

        const Vec3 from = temp.entity.origin;
        temp.entity.origin = has(temp, flag::kOnPlayer)
                                 ? world_.pointOf(temp.owner).value_or(from) + temp.ownerOffset
                                 : from + velocityOf(temp) * seconds;
        if (has(temp, flag::kRotate)) temp.entity.angles += spinOf(temp) * seconds;
        if (has(temp, flag::kHitsWorld | flag::kHitsAll)) collide(temp, from);
        const float weight = has(temp, flag::kGravity) ? 1 : has(temp, flag::kHalfGravity) ? 0.5f : 0;
        velocityOf(temp).z -= world_.gravity * weight * seconds;
        if (has(temp, flag::kCustom) && temp.onFrame != nullptr) temp.onFrame(&temp, seconds, world_.time);
    }
}

}  // namespace fl::effects::inline FL_WIDTH
