// The enemies. Each sleeps until it is used or hit. Then it finds its way to the nearest player, and gives
// warning before each attack.
#include <algorithm>

#include "assets.h"
#include "effects.h"
#include "player.h"
#include "routes.h"

namespace fl::range {
namespace {

struct Difficulty {
    int skill;
    float toughness;
    float damage;
    float pace;  // Of walking, attacking and bolts.
};

const Difficulty& difficulty() {
    static constexpr Difficulty kLevels[] = {{1, 0.75f, 0.5f, 0.8f}, {2, 1, 1, 1}, {3, 1.5f, 1.5f, 1.25f}};
    const float skill = engine.cvarValue("skill");
    return kLevels[skill >= 3 ? 2 : skill >= 2 ? 1 : 0];
}

void thinkAgain(abi::EntityVars& vars) {
    vars.nextThink = globals->time + 0.001f;
}

// Slow enough to step aside from.
class Bolt : public Entity {
public:
    using Entity::Entity;

    static void launch(Vec3 from, Vec3 towards) {
        constexpr float kSpeed = 380;
        Entity* bolt = of(engine.createNamedEntity(engine.allocateString("bolt")));
        if (bolt == nullptr) return;
        abi::EntityVars& made = bolt->vars;
        made.origin = from;
        made.velocity = glm::normalize(towards - from) * kSpeed * difficulty().pace;
        made.moveType = abi::MoveType::Noclip;
        made.model = engine.allocateString(model::kBolt);
        made.scale = 0.4f;
        made.renderMode = abi::RenderMode::Additive;
        made.renderAmount = 255;
        made.effects = abi::effect::kDimLight;
        bolt->appear();
        thinkAgain(made);
    }

    void think() override {
        constexpr float kDamage = 12;
        thinkAgain(vars);
        abi::TraceResult trace{};
        engine.traceLine(vars.origin, vars.origin + vars.velocity * globals->frameTime,
                         abi::trace::kEverything, vars.edict, &trace);
        if (trace.fraction == 1 && !trace.startSolid) return;
        if (Player* player = Player::of(trace.hit)) {
            player->hurt(kDamage * difficulty().damage, vars.origin - vars.velocity);
        } else {
            showImpact(trace);
        }
        play(abi::Channel::Body, sound::kZap, 0.6f, 130);
        remove();
    }
};

struct Build {
    const char* model;
    float height;
    float health;
    float speed;
    float nearest;  // It comes no closer to a player whom it sees,
    float reach;    // and attacks from within this.
    float warningSeconds;
    float restSeconds;
    int pitch;  // Of its sounds.
};

class Robot : public Entity {
public:
    Robot(abi::EntityVars& variables, const Build& build) : Entity(variables), build_(build) {}

    void describe(Fields& fields) override {
        Entity::describe(fields);
        fields("skill", leastSkill_);
        fields("seconds", seconds_);
        fields("side", side_);
    }

    void spawn() override {
        if (isDeathmatch() || difficulty().skill < leastSkill_) return remove();
        vars.model = engine.allocateString(build_.model);
        vars.health = build_.health * difficulty().toughness;
        vars.solid = abi::Solid::SlideBox;
        vars.flags |= abi::flag::kMonster;
        vars.bounds = {{-16, -16, 0}, {16, 16, build_.height}};
        appear();
        engine.dropToFloor(vars.edict);
    }

    void use() override {
        if (vars.health <= 0 || vars.nextThink > 0) return;
        play(abi::Channel::Voice, sound::kAlert, 1, build_.pitch);
        seconds_ = engine.randomFloat(1, 2);
        thinkAgain(vars);
    }

    void hit(int damage) override {
        use();
        vars.health -= static_cast<float>(damage);
        play(abi::Channel::Item, sound::kBell, 0.5f, build_.pitch + 60);
        if (vars.health > 0) return;
        play(abi::Channel::Voice, sound::kWreck, 1, build_.pitch);
        showPieces(vars.worldBounds, model::kScrap);
        showFlash(vars.worldBounds.centre());
        vars.solid = abi::Solid::Not;
        vars.skin = 1;  // Its lamps go out.
        engine.setOrigin(vars.edict, vars.origin);
        show(RobotAnimation::Die);
        seconds_ = 1;
    }

    void think() override {
        seconds_ -= globals->frameTime * (vars.health > 0 ? difficulty().pace : 1);
        if (vars.health <= 0 && seconds_ <= 0) {
            vars.frame = 255;  // So it lies still after a load.
            return;
        }
        thinkAgain(vars);
        if (vars.health <= 0) return;
        Player* player = Player::nearestTo(vars.origin);
        if (player == nullptr) return show(RobotAnimation::Stand);
        if (!shows(RobotAnimation::Attack)) return hunt(*player);

        face(player->vars.origin);
        if (seconds_ > 0) return;
        attack(*player);
        seconds_ = build_.restSeconds * engine.randomFloat(0.8f, 1.3f);
        show(RobotAnimation::Stand);
    }

protected:
    virtual void attack(Player& player) = 0;

    Vec3 eye() const { return vars.origin + Vec3(0, 0, build_.height * 0.75f); }

    bool sees(const Player& player, float within) const {
        if (glm::distance(eye(), player.vars.origin) > within) return false;
        abi::TraceResult trace{};
        engine.traceLine(eye(), player.vars.origin, abi::trace::kEverything, vars.edict, &trace);
        return trace.hit == player.vars.edict;
    }

private:
    bool shows(RobotAnimation animation) const { return vars.sequence == static_cast<int>(animation); }

    void show(RobotAnimation animation) {
        if (shows(animation)) return;
        vars.sequence = static_cast<int>(animation);
        vars.animationTime = globals->time;
    }

    void face(Vec3 place) {
        constexpr float kDegreesPerSecond = 300;
        vars.idealYaw = engine.vectorToYaw(place - vars.origin);
        vars.yawSpeed = kDegreesPerSecond * globals->frameTime;
        engine.changeYaw(vars.edict);
    }

    void hunt(const Player& player) {
        if (seconds_ <= 0 && sees(player, build_.reach)) {
            seconds_ = build_.warningSeconds;
            play(abi::Channel::Weapon, sound::kCharge, 0.8f, build_.pitch);
            return show(RobotAnimation::Attack);
        }

        constexpr float kSecondsBetweenPlans = 0.25f;
        secondsToPlan_ -= globals->frameTime;
        if (secondsToPlan_ <= 0) {
            secondsToPlan_ = kSecondsBetweenPlans;
            const Vec3 goal(Vec2(player.vars.origin), vars.origin.z);
            stop_ = sees(player, build_.nearest) ? std::nullopt : nextStop(vars.origin, goal);
            if (stop_) play(abi::Channel::Body, sound::kClunk, 0.25f, build_.pitch + 50);
        }
        face(stop_.value_or(player.vars.origin));
        show(stop_ && walk() ? RobotAnimation::Walk : RobotAnimation::Stand);
    }

    // It keeps to one side of whatever is in the way, until that side fails.
    bool walk() {
        const float stride = build_.speed * difficulty().pace * globals->frameTime;
        for (const float swerve : {0.0f, 45.0f, 90.0f})
            if (engine.walkMove(vars.edict, vars.idealYaw + swerve * side_, stride, abi::WalkMode::Normal))
                return true;
        side_ = -side_;
        return false;
    }

    const Build& build_;
    int leastSkill_ = 1;
    float seconds_ = 0;  // Left of its warning, its rest or its fall.
    float side_ = 1;
    float secondsToPlan_ = 0;
    std::optional<Vec3> stop_;
};

// Runs at the player, and stops short enough to be seen without looking straight down.
class Crawler : public Robot {
public:
    explicit Crawler(abi::EntityVars& variables) : Robot(variables, kBuild) {}

private:
    static constexpr Build kBuild{model::kCrawler, 28, 4, 130, 80, 92, 0.55f, 1, 150};

    void attack(Player& player) override {
        constexpr float kDamage = 8;
        play(abi::Channel::Weapon, sound::kZap);
        showFlash(eye());
        showTracer(eye(), player.vars.origin);
        if (sees(player, kBuild.reach + 8)) player.hurt(kDamage * difficulty().damage, eye());
    }
};

// Keeps its distance, and shoots.
class Warden : public Robot {
public:
    explicit Warden(abi::EntityVars& variables) : Robot(variables, kBuild) {}

private:
    static constexpr Build kBuild{model::kWarden, 72, 8, 80, 220, 640, 0.9f, 1.6f, 90};

    void attack(Player& player) override {
        constexpr float kToMuzzle = 26;
        play(abi::Channel::Weapon, sound::kZap, 1, 70);
        engine.makeVectors({0, vars.angles.y, 0});
        abi::TraceResult trace{};  // Its gun may be through a wall.
        engine.traceLine(eye(), eye() + globals->forward * kToMuzzle + globals->right * 13.0f,
                         abi::trace::kIgnoreMonsters, vars.edict, &trace);
        if (trace.fraction == 1) Bolt::launch(trace.end, player.vars.origin + Vec3(0, 0, 12));
    }
};

// Uses its targets once all the robots that share its name are down.
class Wave : public Entity {
public:
    using Entity::Entity;

    void use() override { thinkAgain(vars); }

    void think() override {
        constexpr float kSecondsBetweenCounts = 0.5f;
        vars.nextThink = globals->time + kSecondsBetweenCounts;
        for (abi::Edict* found = nullptr; (found = unlessWorld(engine.findByString(
                                               found, "targetname", textOf(vars.targetName)))) != nullptr;) {
            if ((found->vars.flags & abi::flag::kMonster) != 0 && found->vars.health > 0) return;
        }
        useTargets();
        remove();
    }
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): maps and saves name these.
RANGE_ENTITY(bolt, Bolt)
RANGE_ENTITY(monster_crawler, Crawler)
RANGE_ENTITY(monster_warden, Warden)
RANGE_ENTITY(trigger_wave, Wave)
// NOLINTEND(readability-identifier-naming)

}  // namespace fl::range
