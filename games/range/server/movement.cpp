#include "movement.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "assets.h"
#include "engine.h"

namespace fl::range {
namespace {

using abi::PlayerHull;

constexpr int kNoBody = -1;
constexpr float kSteepestFloor = 0.7f;  // The z of its normal.
constexpr float kJumpHeight = 45;
constexpr float kDuckDrop = 18;  // From the centre of the standing hull to that of the ducked one.
constexpr float kDuckedSpeedShare = 1.0f / 3;
constexpr float kAirControlSpeed = 30;
constexpr float kSwimSpeed = 180;
constexpr float kClimbSpeed = 160;
constexpr int kWaistDeep = 2;  // A water level.

Vec3 along(Vec3 velocity, Vec3 normal) {
    return velocity - normal * glm::dot(velocity, normal);
}

// What is left of `velocity` against all of `walls` at once: it runs along one, along a crease, or stops.
Vec3 deflect(Vec3 velocity, std::span<const Vec3> walls) {
    const auto clearsAll = [&](Vec3 candidate) {
        return std::all_of(walls.begin(), walls.end(),
                           [&](Vec3 wall) { return glm::dot(candidate, wall) > -0.01f; });
    };
    for (const Vec3& wall : walls) {
        if (clearsAll(along(velocity, wall))) return along(velocity, wall);
    }
    const Vec3 crease = glm::cross(walls.front(), walls.back());
    if (glm::length(crease) < 0.01f) return Vec3(0);
    const Vec3 inCrease = crease * glm::dot(velocity, crease) / glm::dot(crease, crease);
    return clearsAll(inCrease) ? inCrease : Vec3(0);
}

class Mover {
public:
    explicit Mover(abi::PlayerMove& move) : move_(move), settings_(*move.settings) {}

    void run() {
        move_.frameTime = static_cast<float>(move_.command.durationMs) / 1000;
        move_.angles = move_.command.viewAngles;
        move_.touchCount = 0;
        if (move_.dead) move_.command.forwardMove = move_.command.sideMove = 0;
        findGround();
        duckOrStand();
        measureWater();
        if (holds(abi::button::kJump) && (move_.oldButtons & abi::button::kJump) == 0) jump();
        const Vec3 start = move_.origin;
        if (const std::optional<Vec3> towards = ladder()) {
            climb(*towards);
        } else if (move_.waterLevel >= kWaistDeep) {
            swim();
        } else if (onGround()) {
            walk();
        } else {
            fall();
        }
        soundSteps(glm::distance(start, move_.origin));
        findGround();
        move_.oldButtons = move_.command.buttons;
        move_.flags = onGround() ? move_.flags | abi::flag::kOnGround : move_.flags & ~abi::flag::kOnGround;
    }

private:
    bool holds(int button) const { return (move_.command.buttons & button) != 0; }
    bool onGround() const { return move_.ground != kNoBody; }
    bool ducked() const { return (move_.flags & abi::flag::kDucking) != 0; }

    abi::MoveTrace trace(Vec3 offset) const {
        return move_.tracePlayer(move_.origin, move_.origin + offset, 0, kNoBody);
    }

    // Moves down onto a floor, if there is one within `depth`.
    bool land(float depth) {
        const abi::MoveTrace down = trace({0, 0, -depth});
        if (down.sweep.startSolid || down.sweep.fraction == 1 || down.sweep.normal.z < kSteepestFloor)
            return false;
        move_.origin = down.sweep.end;
        move_.velocity.z = 0;
        move_.ground = down.body;
        return true;
    }

    // A walker rises only by jumping or up a slope. A swimmer or climber leaves the floor at any speed.
    void findGround() {
        constexpr float kTakeOffSpeed = 180;
        move_.ground = kNoBody;
        const bool buoyed = move_.waterLevel >= kWaistDeep || ladder();
        if (move_.velocity.z <= (buoyed ? 0 : kTakeOffSpeed)) land(2);
    }

    // On the ground the feet stay where they are. In the air they are drawn up, which clears higher
    // ledges.
    void duckOrStand() {
        const bool duck = holds(abi::button::kDuck);
        if (duck == ducked()) return;
        const Vec3 origin = move_.origin + Vec3(0, 0, onGround() ? (duck ? -kDuckDrop : kDuckDrop) : 0);
        move_.hull = duck ? PlayerHull::Ducked : PlayerHull::Standing;
        if (!duck && move_.testPosition(origin, nullptr) != kNoBody) {
            move_.hull = PlayerHull::Ducked;
            return;
        }
        move_.origin = origin;
        move_.flags ^= abi::flag::kDucking;
        move_.viewOffset.z = duck ? kDuckedEyeHeight : kStandingEyeHeight;
    }

    void jump() {
        if (!onGround() || move_.dead) return;
        move_.velocity.z = std::sqrt(2 * settings_.gravity * kJumpHeight);
        move_.ground = kNoBody;
    }

    // The velocity that the stick asks for, if the view had this pitch.
    Vec3 wish(float pitch = 0) const {
        engine.angleVectors({pitch, move_.angles.y, 0}, &move_.forward, &move_.right, &move_.up);
        return move_.forward * move_.command.forwardMove + move_.right * move_.command.sideMove;
    }

    // Gains speed in the direction asked for, up to `limit` in that direction.
    void accelerate(float rate, float limit) {
        const Vec3 wanted = wish();
        if (glm::length(wanted) < 1) return;
        const Vec3 direction = glm::normalize(wanted);
        const float speed =
            std::min(glm::length(wanted), move_.maxSpeed) * (ducked() ? kDuckedSpeedShare : 1);
        const float missing = std::min(speed, limit) - glm::dot(move_.velocity, direction);
        const float most = rate * speed * move_.frameTime;  // A host's settings can make it negative.
        move_.velocity += direction * std::max(std::min(missing, most), 0.0f);
    }

    void brake() {
        const float speed = glm::length(move_.velocity);
        const float loss = std::max(speed, settings_.stopSpeed) * settings_.friction * move_.frameTime;
        move_.velocity *= speed > loss ? 1 - loss / speed : 0;
    }

    // Spends the frame's time moving, and glancing off what is in the way. False if nothing was.
    bool slide() {
        std::array<Vec3, 4> walls;
        const Vec3 wanted = move_.velocity;
        float seconds = move_.frameTime;
        for (size_t count = 0; count < walls.size(); ++count) {
            const abi::Sweep sweep = trace(move_.velocity * seconds).sweep;
            if (sweep.allSolid) break;
            move_.origin = sweep.end;
            if (sweep.fraction == 1) return count > 0;
            seconds *= 1 - sweep.fraction;
            walls[count] = sweep.normal;
            move_.velocity = deflect(wanted, std::span(walls).first(count + 1));
        }
        move_.velocity = Vec3(0);
        return true;
    }

    void walk() {
        brake();
        accelerate(settings_.acceleration, move_.maxSpeed);
        const Vec3 start = move_.origin;
        const Vec3 velocity = move_.velocity;
        if (slide()) tryStep(start, velocity);
        land(settings_.stepSize);  // Down stairs and slopes, without leaving them.
    }

    // Makes the same move again from a step higher, and keeps whichever got further.
    void tryStep(Vec3 start, Vec3 velocity) {
        const Vec3 lowEnd = std::exchange(move_.origin, start);
        const Vec3 lowVelocity = std::exchange(move_.velocity, velocity);
        move_.origin = trace({0, 0, settings_.stepSize}).sweep.end;
        slide();
        const bool further = glm::length(Vec2(move_.origin - start)) > glm::length(Vec2(lowEnd - start));
        if (further && land(settings_.stepSize + 1)) return;
        move_.origin = lowEnd;
        move_.velocity = lowVelocity;
    }

    // Half of gravity before the move and half after gives the same arc at any frame rate.
    void fall() {
        const float halfPull = settings_.gravity * move_.frameTime / 2;
        accelerate(settings_.airAcceleration, kAirControlSpeed);
        move_.velocity.z -= halfPull;
        slide();
        move_.velocity.z -= halfPull;
    }

    void measureWater() {
        const int before = std::exchange(move_.waterLevel, 0);
        for (const float height : {boxOf(move_.hull).min.z + 1, 0.0f, move_.viewOffset.z}) {
            if (move_.pointContents(move_.origin + Vec3(0, 0, height), nullptr) != abi::contents::kWater)
                break;
            ++move_.waterLevel;
        }
        move_.waterType = move_.waterLevel > 0 ? abi::contents::kWater : abi::contents::kEmpty;
        if (before == 0 && move_.waterLevel > 0) play(sound::kSplash, 0.8f);
    }

    // Left alone, a swimmer floats with their head out.
    void swim() {
        Vec3 wanted = wish(move_.angles.x) * (kSwimSpeed / move_.maxSpeed);
        if (holds(abi::button::kJump)) wanted.z = kSwimSpeed;
        if (holds(abi::button::kDuck)) wanted.z = -kSwimSpeed;
        const bool surfaced = move_.pointContents(move_.origin + Vec3(0, 0, move_.viewOffset.z - 8),
                                                  nullptr) != abi::contents::kWater;
        wanted.z = surfaced ? std::min(wanted.z, 0.0f) : wanted.z + kSwimSpeed / 3;
        move_.velocity = glm::mix(wanted, move_.velocity, std::exp(-settings_.friction * move_.frameTime));
        slide();
    }

    // The level direction to the ladder that the player is on. Jumping lets go. One who stands or swims
    // takes hold only by pushing towards it, and not from the ledge at its top.
    std::optional<Vec3> ladder() const {
        const Box body = boxOf(move_.hull).movedBy(move_.origin);
        for (const abi::MoveBody& candidate : std::span(move_.ladders, move_.ladderCount)) {
            const Box rungs = candidate.bounds.movedBy(candidate.origin);
            if (!rungs.overlaps(body) || holds(abi::button::kJump)) continue;
            const int axis = rungs.size().x < rungs.size().y ? 0 : 1;
            Vec3 towards(0);
            towards[axis] = rungs.centre()[axis] > move_.origin[axis] ? 1 : -1;
            const bool supported = onGround() || move_.waterLevel >= kWaistDeep;
            if (!supported || (body.min.z < rungs.max.z - 2 && glm::dot(wish(), towards) > 0)) return towards;
        }
        return std::nullopt;
    }

    // Pushing towards the ladder climbs, and pulling descends, wherever the player looks.
    void climb(Vec3 towards) {
        const Vec3 wanted = wish() * (kClimbSpeed / move_.maxSpeed);
        const float push = glm::dot(wanted, towards);
        move_.velocity = along(wanted, towards) + towards * std::max(push, 0.0f) + Vec3(0, 0, push);
        slide();
    }

    // The engine keeps `stepSoundMs` for us. We count hundredths of a unit in it.
    void soundSteps(float distance) {
        constexpr int kStride = 9600;
        const bool swimming = move_.waterLevel >= kWaistDeep;
        if (!swimming && !onGround() && !ladder()) return;
        move_.stepSoundMs += static_cast<int>(std::fmin(distance * 100, float{kStride}));
        if (move_.stepSoundMs < kStride) return;
        move_.stepSoundMs = 0;
        play(move_.waterLevel > 0 ? sound::kSplash : sound::kStep, 0.3f);
    }

    void play(const char* name, float volume) const {
        move_.playSound(abi::Channel::Body, name, volume, abi::sound::kNormalAttenuation, 0,
                        move_.randomInteger(90, 110));
    }

    abi::PlayerMove& move_;
    const abi::MoveSettings& settings_;
};

}  // namespace

// Maps are compiled for these sizes.
Box boxOf(PlayerHull hull) {
    const Vec3 halves[] = {{16, 16, 36}, {16, 16, 18}, {0, 0, 0}, {32, 32, 32}};
    const Vec3 half = halves[static_cast<size_t>(hull)];
    return {-half, half};
}

void movePlayer(abi::PlayerMove& move) {
    Mover(move).run();
}

}  // namespace fl::range
