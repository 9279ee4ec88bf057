#include <algorithm>
#include <cmath>

#include "lambdavr/game/client/effects/recipes.h"
#include "lambdavr/game/libraries/move_traces.h"

namespace fl::effects::inline FL_WIDTH {
namespace {

using abi::RenderFx;
using abi::RenderMode;
using abi::TempEntity;
namespace flag = abi::temp;

namespace explosion_flag {
constexpr int kNotAdditive = 1 << 0;
constexpr int kNoLights = 1 << 1;
constexpr int kNoSound = 1 << 2;
constexpr int kNoParticles = 1 << 3;
constexpr int kTranslucent = 1 << 4;
constexpr int kRolled = 1 << 5;
}  // namespace explosion_flag

struct Plan {
    Vec3 origin;
    Vec3 velocity{};
    float life = 0;
    int flags = 0;
    RenderMode mode = RenderMode::Normal;
    int amount = 255;
    float scale = 1;
    bool important = false;
};

TempEntity* make(Effects& fx, const abi::Model* model, const Plan& plan) {
    TempEntity* temp = model != nullptr ? fx.temps.add(plan.origin, model, plan.important) : nullptr;
    if (temp == nullptr) return nullptr;
    temp->flags = plan.flags;
    temp->dieTime = fx.world.time + plan.life;
    velocityOf(*temp) = plan.velocity;
    if ((plan.flags & flag::kRotate) != 0) spinOf(*temp) = fx.world.scatter(256);
    abi::EntityState& state = temp->entity.current;
    state.renderMode = plan.mode;
    state.renderAmount = temp->entity.baseline.renderAmount = plan.amount;
    state.scale = plan.scale;
    return temp;
}

TempEntity* make(Effects& fx, int model, const Plan& plan) {
    return make(fx, fx.world.models.byIndex(model), plan);
}

// Any of a sprite's frames, or of a model's bodies.
void vary(Effects& fx, TempEntity* temp) {
    if (temp == nullptr) return;
    const int choice = fx.world.randomInteger(0, temp->entity.model->frameCount - 1);
    if (temp->entity.model->type == abi::ModelType::Sprite) {
        temp->entity.current.frame = static_cast<float>(choice);
    } else {
        temp->entity.current.body = choice;
    }
}

void roll(Effects& fx, TempEntity* temp) {
    if (temp != nullptr) temp->entity.angles.z = fx.world.random(0, 360);
}

void paint(TempEntity* temp, goldsrc::Rgb8 colour) {
    if (temp != nullptr)
        std::ranges::copy(std::array{colour.r, colour.g, colour.b}, temp->entity.current.renderColour);
}

// It runs through its frames once in that time.
void playOnce(Effects& fx, TempEntity* temp, float seconds) {
    if (temp == nullptr) return;
    temp->dieTime = fx.world.time + seconds;
    if (temp->lastFrame <= 0 || seconds <= 0) return;
    temp->flags |= flag::kAnimate;
    temp->entity.current.frameRate = temp->lastFrame / seconds;
}

// It sways as it rises, and bursts after `height`.
void bubble(Effects& fx, int model, Vec3 origin, Vec2 drift, float height) {
    const float rise = fx.world.random(80, 140);
    TempEntity* temp = make(fx, model,
                            {origin,
                             {drift, rise},
                             height / rise - 0.1f,
                             flag::kSway,
                             RenderMode::AlphaTest,
                             255,
                             1 / fx.world.random(2, 5)});
    if (temp != nullptr) temp->swayCentre = origin;
}

Vec2 driftAt(float speed, float radians) {
    return Vec2(std::cos(radians), std::sin(radians)) * speed;
}

int limited(int count) {
    return std::min<int>(count, kMaxTempEntities);
}

float shareAlong(int step, int count) {
    return count > 1 ? static_cast<float>(step) / static_cast<float>(count - 1) : 0;
}

}  // namespace

TempEntity* animatedSprite(Effects& fx, Vec3 origin, int model, float frameRate) {
    TempEntity* temp = make(fx, model, {origin});
    if (temp != nullptr)
        playOnce(fx, temp, std::max(temp->lastFrame, 1.0f) / (frameRate > 0 ? frameRate : 10));
    return temp;
}

void attachToPlayer(Effects& fx, int player, int model, float height, float life) {
    if (!fx.world.isPlayer(player)) return;
    TempEntity* temp = make(fx, model,
                            {.origin = fx.world.entity(player)->origin,
                             .life = life,
                             .flags = flag::kOnPlayer | flag::kPersist | flag::kAnimate | flag::kLoop,
                             .important = true});
    if (temp == nullptr) return;
    temp->owner = static_cast<int16_t>(player);
    temp->ownerOffset.z = height;
    temp->entity.current.frameRate = 10;
}

void detachFromPlayer(Effects& fx, int player) {
    for (TempEntity* temp = fx.temps.active; temp != nullptr; temp = temp->next) {
        if ((temp->flags & flag::kOnPlayer) != 0 && temp->owner == player) temp->dieTime = 0;
    }
}

void bloodSprite(Effects& fx, Vec3 origin, int colour, int sprayModel, int dropModel, float size) {
    ClientWorld& world = fx.world;
    const int shade = colour + world.randomInteger(0, 2);
    TempEntity* burst =
        make(fx, sprayModel,
             {origin + Vec3(0, 0, 3), {}, 0, 0, RenderMode::Texture, 250, size / world.random(25, 35), true});
    playOnce(fx, burst, 0.25f);
    paint(burst, world.palette[(shade + 1) & 0xff]);
    roll(fx, burst);

    for (int count = limited(static_cast<int>(size) + world.randomInteger(2, 16)); count > 0; --count) {
        TempEntity* drop = make(fx, dropModel,
                                {origin, world.randomIn({{-96, -96, -32}, Vec3(96)}), world.random(1, 3),
                                 flag::kRotate | flag::kHalfGravity | flag::kHitsWorld, RenderMode::Texture,
                                 250, size / world.random(15, 25)});
        if (drop == nullptr) return;
        drop->bounce = 0;
        paint(drop, world.palette[shade & 0xff]);
        vary(fx, drop);
        roll(fx, drop);
    }
}

void breakModel(Effects& fx, Vec3 centre, Vec3 size, Vec3 velocity, float scatter, float life, int count,
                int model, int flags) {
    constexpr int kMaterialBits = 0x4f;
    constexpr int kSmokes = 0x10;
    constexpr int kTranslucent = 0x20;
    constexpr float kAreaOfPiece = 3 * 12 * 12;
    constexpr float kMostPieces = 100;
    ClientWorld& world = fx.world;
    const int kind = flags & kMaterialBits;
    const bool clear = kind == material::kGlass || (flags & kTranslucent) != 0;
    const float area = size.x * size.y + size.y * size.z + size.z * size.x;
    const auto pieces =
        static_cast<int>(std::min(kMostPieces, count != 0 ? static_cast<float>(count) : area / kAreaOfPiece));

    // Places in a wall are passed over.
    for (int made = 0, tries = 0; made < pieces && tries < pieces * 8; ++tries) {
        const Vec3 origin = centre + world.scatter(0.5f) * size;
        if (fx.solids.contentsAt(origin) == abi::contents::kSolid) continue;
        int motion = flag::kHitsWorld | flag::kFadeOut | flag::kHalfGravity;
        if (world.random(0, 1) < 0.8f) motion |= flag::kRotate;
        if ((flags & kSmokes) != 0 && world.random(0, 1) < 0.4f) motion |= flag::kSmokeTrail;
        TempEntity* piece = make(
            fx, model,
            {origin, velocity + world.randomIn({{-1, -1, 0}, Vec3(1)}) * scatter, life + world.random(0, 1),
             motion, clear ? RenderMode::Texture : RenderMode::Normal, clear ? 128 : 255});
        if (piece == nullptr) return;
        piece->hitSound = kind;
        vary(fx, piece);
        ++made;
    }
}

void bubbles(Effects& fx, Vec3 min, Vec3 max, float height, int model, int count, float speed) {
    for (int made = 0; made < limited(count); ++made) {
        const Vec3 origin = fx.world.randomIn({min, max});
        bubble(fx, model, origin, driftAt(speed, fx.world.random(-kPi, kPi)), height - (origin.z - min.z));
    }
}

void bubbleTrail(Effects& fx, Vec3 start, Vec3 end, float height, int model, int count, float speed) {
    for (int made = 0; made < limited(count); ++made) {
        const Vec3 origin = glm::mix(start, end, fx.world.random(0, 1));
        bubble(fx, model, origin, driftAt(speed, fx.world.random(-kPi, kPi)), height - (origin.z - start.z));
    }
}

// The entity's colour holds the speed of its current, and its yaw the direction.
void fizz(Effects& fx, const abi::ClientEntity* entity, int model, int density) {
    if (entity == nullptr || entity->model == nullptr) return;
    const auto& [high, low, backwards] = entity->current.renderColour;
    const auto speed = static_cast<float>((high << 8 | low) * (backwards != 0 ? -1 : 1));
    const Box box = entity->model->bounds.movedBy(entity->origin);
    for (int made = 0; made <= limited(density); ++made) {
        bubble(fx, model, fx.world.randomIn({box.min, {Vec2(box.max), box.min.z}}),
               driftAt(speed, glm::radians(entity->angles.y)), box.size().z);
    }
}

void explosion(Effects& fx, Vec3 origin, int model, float scale, float frameRate, int flags) {
    if ((flags & explosion_flag::kNoSound) == 0) fx.world.playAt(origin, kExplosions, 1, 0.3f);
    if (scale == 0) return;
    makeExplosion(fx, animatedSprite(fx, origin, model, frameRate), scale, flags);
    if ((flags & explosion_flag::kNoParticles) == 0) flickerParticles(fx, origin);
    if ((flags & explosion_flag::kNoLights) != 0) return;
    fx.lights.add(0, origin, 200, {250, 250, 150}, 0.02f, 800);
    fx.lights.add(0, origin, 150, {255, 190, 40}, 1, 200);
}

void makeExplosion(Effects& fx, TempEntity* sprite, float scale, int flags) {
    if (sprite == nullptr) return;
    abi::EntityState& state = sprite->entity.current;
    if ((flags & explosion_flag::kNotAdditive) == 0) {
        state.renderMode =
            (flags & explosion_flag::kTranslucent) != 0 ? RenderMode::AlphaTest : RenderMode::Additive;
        state.renderAmount = 180;
    }
    if ((flags & explosion_flag::kRolled) != 0) roll(fx, sprite);
    state.scale = scale;
    sprite->entity.origin.z += 10;
    velocityOf(*sprite).z = 8;
}

void makeSmoke(Effects& fx, TempEntity* sprite, float scale) {
    if (sprite == nullptr) return;
    const auto grey = static_cast<uint8_t>(fx.world.randomInteger(20, 35));
    paint(sprite, {grey, grey, grey});
    sprite->entity.current.renderMode = RenderMode::AlphaTest;
    sprite->entity.current.scale = scale;
    sprite->entity.origin.z += 20;
    velocityOf(*sprite).z = 30;
}

void makeWallPuff(Effects& fx, TempEntity* sprite, float scale) {
    if (sprite == nullptr) return;
    sprite->entity.current.renderMode = RenderMode::AlphaTest;
    sprite->entity.current.scale = scale;
    sprite->dieTime = fx.world.time + 0.01f;
    roll(fx, sprite);
}

void fireField(Effects& fx, Vec3 origin, int radius, int model, int count, int flags, float life) {
    enum Flag { AllRise = 1, SomeRise = 2, Loops = 4, HalfClear = 8, Flat = 16, Adds = 32 };
    ClientWorld& world = fx.world;
    const RenderMode mode = (flags & HalfClear) != 0 ? RenderMode::AlphaTest
                            : (flags & Adds) != 0    ? RenderMode::Additive
                                                     : RenderMode::Normal;
    for (int made = 0; made < limited(count); ++made) {
        const Vec3 offset =
            world.scatter(static_cast<float>(radius)) * Vec3(1, 1, (flags & Flat) != 0 ? 0 : 1);
        const bool rises = (flags & AllRise) != 0 || ((flags & SomeRise) != 0 && made % 2 == 0);
        TempEntity* flame = make(fx, model, {origin + offset, {0, 0, rises ? 30 : 0}, 0, 0, mode, 128});
        if (flame == nullptr) return;
        playOnce(fx, flame, life * world.random(0.8f, 1.3f));
        if ((flags & Loops) == 0) continue;
        flame->flags |= flag::kLoop;
        flame->entity.current.frameRate = 15;
    }
}

void funnelSprites(Effects& fx, Vec3 origin, int model, abi::Bool reverse) {
    for (int count = 0; count < 256; ++count) {
        const Vec3 offset = fx.world.randomIn({{-256, -256, 100}, {256, 256, 800}});
        const float seconds = glm::length(offset) / (offset.z / 8 + fx.world.random(64, 128));
        TempEntity* mote = make(fx, model,
                                {reverse ? origin : origin + offset, offset / (reverse ? seconds : -seconds),
                                 seconds - 0.5f, flag::kFadeOut, RenderMode::Additive, 200});
        if (mote == nullptr) return;
        mote->fadeSpeed = 2;
    }
}

void modelSphere(Effects& fx, Vec3 origin, float speed, float life, int count, int model) {
    for (int made = 0; made < limited(count); ++made) {
        int motion = flag::kHitsWorld | flag::kRotate | (made % 8 == 0 ? flag::kHalfGravity : flag::kGravity);
        if (made % 3 == 0) motion |= flag::kSmokeTrail;
        vary(fx, make(fx, model, {origin, fx.world.randomDirection() * speed, life, motion}));
    }
}

// The last digit chooses the sprite, and the rest is its scale in tenths.
void muzzleFlash(Effects& fx, Vec3 origin, int type) {
    const size_t kind = static_cast<unsigned>(type) % 10 % fx.muzzleFlashes.size();
    const int tenths = type >= 10 ? type / 10 : 5;
    const bool standIn = fx.muzzleFlashes[kind] == fx.world.models.glow();
    const float scale = static_cast<float>(tenths) / (standIn ? 20.0f : 10.0f);
    TempEntity* flash =
        make(fx, fx.muzzleFlashes[kind], {origin, {}, 0.02f, 0, RenderMode::Additive, 255, scale, true});
    if (flash == nullptr) return;
    if (standIn) paint(flash, {255, 200, 110});
    vary(fx, flash);
    flash->entity.angles.z = fx.world.random(0, kind == 0 ? 20 : 360);
}

void playerSprites(Effects& fx, int player, int model, int count, int sizeVariance) {
    const std::optional<Vec3> centre = fx.world.pointOf(player);
    for (int made = 0; centre && made < limited(count); ++made) {
        const float scale = 1 + fx.world.random(-0.01f, 0.01f) * static_cast<float>(sizeVariance);
        const Vec3 origin = *centre + fx.world.randomIn(libraries::standardBoxOf(abi::PlayerHull::Standing));
        playOnce(fx, make(fx, model, {origin, {0, 0, 30}, 0, 0, RenderMode::AlphaTest, 255, scale}), 1);
    }
}

void projectile(Effects& fx, Vec3 origin, Vec3 velocity, int model, int life, int owner,
                TempEntity::OnHit onHit) {
    TempEntity* temp = make(fx, model,
                            {.origin = origin,
                             .velocity = velocity,
                             .life = static_cast<float>(life),
                             .flags = flag::kHitsAll | flag::kDiesOnHit | flag::kPersist,
                             .important = true});
    if (temp == nullptr) return;
    temp->owner = static_cast<int16_t>(owner);
    temp->onHit = onHit;
    if (temp->entity.model->type == abi::ModelType::Sprite) {
        temp->flags |= flag::kCycleFrames;
    } else {
        temp->entity.angles = world::anglesOf(velocity);
    }
}

void ricochetSound(Effects& fx, Vec3 origin) {
    fx.world.playAt(origin, kRicochets, 1, 1);
}

void ricochetSprite(Effects& fx, Vec3 origin, const abi::Model* model, float life, float scale) {
    if (model == fx.world.models.glow()) scale /= 4;
    TempEntity* flash = make(fx, model, {origin, {}, life, flag::kFadeOut, RenderMode::Glow, 200, scale});
    if (flash == nullptr) return;
    flash->entity.current.renderFx = RenderFx::NoDissipation;
    flash->fadeSpeed = 8;
    roll(fx, flash);
}

// For this frame.
void rocketFlare(Effects& fx, Vec3 origin) {
    TempEntity* flare = make(fx, fx.flare, {origin, {}, 0, 0, RenderMode::Glow, 200});
    if (flare != nullptr) flare->entity.current.renderFx = RenderFx::NoDissipation;
    vary(fx, flare);
}

void sparks(Effects& fx, Vec3 origin, int count, int minSpeed, int maxSpeed) {
    sparkStreaks(fx, origin, count, minSpeed, maxSpeed);
    ricochetSprite(fx, origin, fx.ricochetFlash, 0.1f, fx.world.random(0.5f, 1));
}

void sparkShower(Effects& fx, Vec3 origin) {
    sparks(fx, origin, 8, -200, 200);
}

void spray(Effects& fx, Vec3 origin, Vec3 direction, int model, int count, int speed, int spread,
           RenderMode mode) {
    ClientWorld& world = fx.world;
    const float stray = static_cast<float>(spread) / 100;
    for (int made = 0; made < limited(count); ++made) {
        const Vec3 heading = direction + world.randomIn({{-stray, -stray, 0}, Vec3(stray)});
        const Vec3 velocity = heading * (static_cast<float>(speed) * world.random(0.8f, 1.2f));
        playOnce(fx, make(fx, model, {origin, velocity, 0, flag::kHitsWorld | flag::kHalfGravity, mode}), 1);
    }
}

void spriteSpray(Effects& fx, Vec3 origin, Vec3 direction, int model, int count, int speed, int spread) {
    ClientWorld& world = fx.world;
    const float stray = static_cast<float>(spread) / 100;
    for (int made = 0; made < limited(count); ++made) {
        const Vec3 heading = direction + world.randomIn({{-stray, -stray, 0}, Vec3(stray)});
        TempEntity* drop =
            make(fx, model,
                 {origin, heading * (static_cast<float>(speed) * world.random(0.8f, 1.2f)), 0.35f,
                  flag::kFadeOut | flag::kHalfGravity, RenderMode::AlphaTest, 255, 0.5f});
        if (drop == nullptr) return;
        drop->fadeSpeed = 2;
        vary(fx, drop);
    }
}

void spriteTrail(Effects& fx, int /*type*/, Vec3 start, Vec3 end, int model, int count, float life,
                 float scale, float scatter, int amount, float speed) {
    ClientWorld& world = fx.world;
    for (int made = 0; made < limited(count); ++made) {
        TempEntity* ball =
            make(fx, model,
                 {glm::mix(start, end, shareAlong(made, count)),
                  directionOf(end - start) * speed + world.scatter(scatter / 2), life + world.random(0, 4),
                  flag::kHitsWorld | flag::kCycleFrames | flag::kFadeOut | flag::kHalfGravity,
                  RenderMode::Glow, amount, scale});
        if (ball == nullptr) return;
        ball->entity.current.renderFx = RenderFx::NoDissipation;
        vary(fx, ball);
    }
}

TempEntity* tempModel(Effects& fx, Vec3 origin, Vec3 velocity, Vec3 angles, float life, int model,
                      int sound) {
    enum Sound { Silent, Shell, ShotgunShell };
    const bool shell = sound == Shell || sound == ShotgunShell;
    TempEntity* temp = make(
        fx, model, {origin, velocity, life, flag::kHitsWorld | flag::kGravity | (shell ? flag::kRotate : 0)});
    if (temp == nullptr) return nullptr;
    temp->entity.angles = angles;
    if (shell) temp->hitSound = sound == Shell ? material::kShell : material::kShotgunShell;
    vary(fx, temp);
    return temp;
}

TempEntity* tempSprite(Effects& fx, Vec3 origin, const Vec3* velocity, float scale, int model,
                       RenderMode mode, RenderFx effect, float opacity, float life, int flags) {
    constexpr float kFrameRate = 10;
    TempEntity* temp = make(fx, model,
                            {origin, velocity != nullptr ? *velocity : Vec3(0), life, flags, mode,
                             static_cast<int>(std::clamp(opacity, 0.0f, 1.0f) * 255), scale});
    if (temp == nullptr) return nullptr;
    temp->entity.current.renderFx = effect;
    temp->entity.current.frameRate = kFrameRate;
    if (life == 0) temp->dieTime += (temp->lastFrame + 1) / kFrameRate;
    return temp;
}

}  // namespace fl::effects::inline FL_WIDTH
