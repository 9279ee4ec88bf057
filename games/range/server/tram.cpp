// A car that shuttles between two stations, which may be in different maps. Each map has a copy of it, built
// at its own station, with `travel` leading to the other.
#include <algorithm>

#include "assets.h"
#include "player.h"

namespace fl::range {
namespace {

class Tram : public Entity {
public:
    using Entity::Entity;

    void describe(Fields& fields) override {
        Entity::describe(fields);
        fields("travel", travel_);
        fields("ready", ready_);
        fields.place("home", home_);
        fields.place("goal", goal_);
    }

    void spawn() override {
        vars.solid = abi::Solid::Bsp;
        vars.moveType = abi::MoveType::Push;
        vars.flags |= abi::flag::kAlwaysThink;
        vars.speed = std::max(vars.speed, kCrawlSpeed);
        home_ = goal_ = vars.origin;
    }

    void takeOver(const Entity& twin) override {
        const auto* tram = dynamic_cast<const Tram*>(&twin);  // A save can name it as any class.
        if (tram == nullptr) return;
        ready_ = tram->ready_;
        goal_ = tram->goal_;
        engine.setOrigin(vars.edict, tram->vars.origin);
        drive(glm::length(tram->vars.velocity));
    }

    // It leaves once a player is well aboard, and not again until all have been off it.
    void sense(const Player& player) override {
        if (!isGrounded(player) || vars.origin != goal_) return;
        bool empty = true;
        forEachPlayer([&](const Player& other) {
            empty &= !other.alive() || (isGrounded(other) && other.vars.groundEntity != vars.edict);
        });
        ready_ |= empty;
        const Vec2 offset = glm::abs(Vec2(player.vars.origin - vars.origin));
        if (ready_ && glm::all(glm::lessThan(offset, Vec2(vars.bounds.max) - 32.0f))) turnRound();
    }

    void think() override { drive(glm::length(vars.velocity) + kAcceleration * globals->frameTime); }
    void blocked() override { turnRound(); }

private:
    // Gentle, for the sake of those who ride it in a headset.
    static constexpr float kAcceleration = 120;
    static constexpr float kCrawlSpeed = 4;

    static bool isGrounded(const Player& player) { return (player.vars.flags & abi::flag::kOnGround) != 0; }

    void turnRound() {
        ready_ = false;
        goal_ = glm::distance(goal_, home_) < 1 ? home_ + travel_ : home_;
        drive(kCrawlSpeed);
    }

    void drive(float wantedSpeed) {
        const float distance = glm::distance(vars.origin, goal_);
        if (distance < 0.1f) {
            vars.velocity = Vec3(0);
            vars.nextThink = 0;
            engine.setOrigin(vars.edict, goal_);
            return play(abi::Channel::Body, sound::kClunk, 0.8f, 55);
        }
        const float brakingSpeed = std::sqrt(2 * kAcceleration * distance);
        const float speed = std::max(std::min({wantedSpeed, vars.speed, brakingSpeed}), kCrawlSpeed);
        vars.velocity = (goal_ - vars.origin) / distance * speed;
        vars.nextThink = vars.localTime + distance / speed;

        const float share = speed / std::max(vars.speed, kCrawlSpeed);
        play(abi::Channel::Body, sound::kRumble, 0.3f + 0.6f * share, 50 + static_cast<int>(60 * share),
             abi::sound::kChangeVolume | abi::sound::kChangePitch);
    }

    Vec3 home_;
    Vec3 travel_;
    Vec3 goal_;
    bool ready_ = true;
};

}  // namespace

RANGE_ENTITY(func_train, Tram)  // NOLINT(readability-identifier-naming): maps name it.

}  // namespace fl::range
