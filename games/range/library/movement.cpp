#include "movement.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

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
        findGround();
        duckOrStand();
        if (holds(abi::button::kJump) && (move_.oldButtons & abi::button::kJump) == 0) jump();
        if (onGround()) {
            walk();
        } else {
            fall();
        }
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

    void findGround() {
        constexpr float kTakeOffSpeed = 180;
        move_.ground = kNoBody;
        if (move_.velocity.z < kTakeOffSpeed) land(2);
    }

    // On the ground the feet stay where they are. In the air they are drawn up, which clears higher ledges.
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
        if (!onGround()) return;
        move_.velocity.z = std::sqrt(2 * settings_.gravity * kJumpHeight);
        move_.ground = kNoBody;
    }

    // Gains speed in the direction asked for, up to `limit` in that direction.
    void accelerate(float rate, float limit) {
        engine.angleVectors({0, move_.angles.y, 0}, &move_.forward, &move_.right, &move_.up);
        const Vec3 wish = move_.forward * move_.command.forwardMove + move_.right * move_.command.sideMove;
        if (glm::length(wish) < 1) return;
        const Vec3 direction = glm::normalize(wish);
        const float speed = std::min(glm::length(wish), move_.maxSpeed) * (ducked() ? kDuckedSpeedShare : 1);
        const float missing = std::min(speed, limit) - glm::dot(move_.velocity, direction);
        move_.velocity += direction * std::clamp(missing, 0.0f, rate * speed * move_.frameTime);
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
