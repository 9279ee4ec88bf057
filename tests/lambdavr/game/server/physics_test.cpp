// Movement and collision, through the engine's functions. Places are those of maps/course.map.
#include "goldsrc/world/trace.h"
#include "lambdavr/game/server/state/random.h"
#include "lambdavr/game/server/state/spatial_index.h"
#include "rig.h"

namespace fl::test {
namespace {

using abi::Edict;
using abi::MoveType;
using abi::Solid;
namespace flag = abi::flag;

constexpr Vec3 kOpenFloor(0, -250, 0);
constexpr Vec3 kOnLift(-640, 0, 8);
constexpr Vec3 kUnderCrusher(384, 320, 0);
constexpr Box kSmallBox{{-4, -4, 0}, {4, 4, 8}};

bool isOnGround(const Edict& entity) {
    return (entity.vars.flags & flag::kOnGround) != 0;
}

void startMove(Edict& pusher, Vec3 velocity, float seconds) {
    pusher.vars.velocity = velocity;
    pusher.vars.nextThink = pusher.vars.localTime + seconds;
}

using Physics = PuppetRig;

class AtEachRate : public PuppetRig, public testing::WithParamInterface<int> {
    void SetUp() override {
        PuppetRig::SetUp();
        hertz = GetParam();
    }
};
INSTANTIATE_TEST_SUITE_P(Physics, AtEachRate, testing::Values(72, 90, 120, 144),
                         testing::PrintToStringParamName());

TEST_P(AtEachRate, ThePlayerIsGivenEveryMillisecond) {
    int milliseconds = 0;
    puppet->movePlayer = [&](abi::PlayerMove& move) { milliseconds += move.command.durationMs; };
    const double start = server->snapshot().time;
    play(3);
    EXPECT_EQ(milliseconds, 3000);
    EXPECT_NEAR(server->snapshot().time - start, 3, 1e-4);
}

TEST_P(AtEachRate, APusherStopsOnTheSpotWithItsRiders) {
    Edict& lift = makeBrush("lift");
    Edict& monster = makeMonster(kOnLift);
    Edict& item = makeBox(MoveType::Toss, Solid::Trigger, kOnLift + Vec3(40, 0, 1), kSmallBox);
    play(0.25);
    int thinks = 0;
    puppet->think = [&](Edict&) { ++thinks; };

    startMove(lift, {0, -100, 100}, 1.234f);
    play(2);
    EXPECT_EQ(thinks, 1);
    EXPECT_LT(glm::distance(lift.vars.origin, Vec3(0, -123.4f, 123.4f)), 0.01f);
    EXPECT_LT(glm::distance(monster.vars.origin, kOnLift + lift.vars.origin), 0.1f);
    EXPECT_LT(glm::distance(item.vars.origin, kOnLift + Vec3(40, 0, 0) + lift.vars.origin), 0.1f);
}

TEST_P(AtEachRate, ABlockedPusherStandsStillAndReportsSixtyTimesASecond) {
    Edict& crusher = makeBrush("crusher");
    Edict& monster = makeMonster(kUnderCrusher);
    int reports = 0;
    puppet->blocked = [&](Edict& pusher, Edict& obstacle) {
        reports += &pusher == &crusher && &obstacle == &monster;
    };
    startMove(crusher, {0, 0, -100}, 1.28f);
    ASSERT_TRUE(play(1, {}, [&] { return reports > 0; }));

    const float clock = crusher.vars.localTime;
    play(2);
    EXPECT_NEAR(reports, 121, 1);
    EXPECT_NEAR(crusher.vars.localTime, clock, 0.008f);
    EXPECT_NEAR(crusher.vars.origin.z, -56, 1.5f);
    EXPECT_NEAR(monster.vars.origin.z, 0, 0.1f);
}

TEST_P(AtEachRate, ATossedThingLandsWhereItShould) {
    Edict& thing = makeBox(MoveType::Toss, Solid::Box, kOpenFloor + Vec3(0, 0, 1), {});
    thing.vars.velocity = {200, 0, 400};
    abi::TraceResult predicted{};
    engine->traceToss(&thing, &thing, &predicted);
    play(2);
    EXPECT_TRUE(isOnGround(thing));
    EXPECT_NEAR(thing.vars.origin.x, 200, 3);
    EXPECT_NEAR(predicted.end.x, 200, 12);
}

TEST_F(Physics, ABlockedMoveIsUndoneForEveryRider) {
    Edict& lift = makeBrush("lift");
    Edict& item = makeBox(MoveType::Toss, Solid::Box, kOnLift + Vec3(40, 0, 1), kSmallBox);
    makeMonster(kOnLift);
    play(0.25);
    startMove(lift, {0, 0, 300}, 10);
    play(3);
    EXPECT_NEAR(lift.vars.origin.z, 512 - 72 - 8, 4);
    EXPECT_NEAR(item.vars.origin.z, lift.vars.origin.z + 8, 0.1f);
}

TEST_F(Physics, CorpsesAndPointsDoNotBlock) {
    Edict& crusher = makeBrush("crusher");
    makeMonster(kUnderCrusher).vars.solid = Solid::Not;
    makeBox(MoveType::Toss, Solid::Box, kUnderCrusher + Vec3(40, 0, 8), {});
    startMove(crusher, {0, 0, -100}, 1.28f);
    play(2);
    EXPECT_NEAR(crusher.vars.origin.z, -128, 0.01f);
}

TEST_F(Physics, RidersGoRoundAndTurnWithATurntable) {
    Edict& table = makeBrush("turntable");
    Edict& monster = makeMonster({764, 320, 8});
    table.vars.angularVelocity.y = 90;
    startMove(table, {}, 1);
    play(1.5);
    EXPECT_LT(glm::distance(monster.vars.origin, Vec3(700, 384, 8)), 0.1f);
    EXPECT_NEAR(monster.vars.angles.y, 90, 0.01f);
}

TEST_F(Physics, ATrainThatAlwaysThinksTakesItsRiderRoundABend) {
    Edict& train = makeBrush("turntable");
    Edict& monster = makeMonster({764, 320, 8});
    train.vars.flags |= flag::kAlwaysThink;
    train.vars.angularVelocity.y = -90;
    startMove(train, {0, -100, 0}, 10);
    int thinks = 0;
    puppet->think = [&](Edict&) {
        ++thinks;
        startMove(train, train.vars.velocity, 10);
    };
    play(1);
    EXPECT_EQ(thinks, 90);
    EXPECT_LT(glm::distance(monster.vars.origin, Vec3(700, 220 - 64, 8)), 0.1f);
}

TEST_P(AtEachRate, ATrainKeepsItsRiderInPlaceAsItTilts) {
    Edict& train = makeBrush("turntable");
    Edict& monster = makeMonster({740, 320, 8});
    const auto seat = [&] {
        return world::Placement{train.vars.origin, train.vars.angles}.toLocal(monster.vars.origin +
                                                                              monster.vars.bounds.centre());
    };
    const Vec3 before = seat();
    train.vars.angularVelocity.x = -20;
    startMove(train, {0, -100, 60}, 1);
    play(1);
    EXPECT_NEAR(train.vars.angles.x, -20, 0.01f);
    EXPECT_LT(glm::distance(seat(), before), 0.1f);
}

TEST_F(Physics, PlayerMovementSeesSolidsWaterAndLaddersAndItsTouchesCount) {
    const auto makeVolume = [&](std::string_view name, int contents) {
        Edict& volume = makeBrush(name, Solid::Not);
        volume.vars.skin = contents;
        engine->setOrigin(&volume, {});
    };
    makeVolume("tank", abi::contents::kWater);
    makeVolume("plate", abi::contents::kLadder);
    Edict& monster = makeMonster({300, 200, 0});
    server->placePlayer({200, 200, 37});

    std::vector<Edict*> touched;
    puppet->touch = [&](Edict& entity, Edict&) { touched.push_back(&entity); };
    puppet->movePlayer = [&](abi::PlayerMove& move) {
        EXPECT_EQ(move.pointContents({192, 64, 40}, nullptr), abi::contents::kWater);
        ASSERT_EQ(move.ladderCount, 1);
        Vec3 offset;
        const abi::ClipHull* ladder = move.hullOfBody(&move.ladders[0], offset);
        EXPECT_EQ(move.hullContents(ladder, ladder->firstNode, Vec3(310, 320, 37) - offset),
                  abi::contents::kSolid);
        EXPECT_EQ(move.testPosition({200, 200, 0}, nullptr), 0);

        abi::MoveTrace trace = move.tracePlayer(move.origin, {400, 200, 37}, 0, -1);
        move.origin = trace.sweep.end;
        move.stuckTouch(trace.body, &trace);
    };
    server->runFrame({}, 0.01);
    EXPECT_NEAR(player().origin.x, 300 - 32, 0.1f);
    EXPECT_EQ(touched, (std::vector{&monster, engine->entityAtIndex(1)}));
}

TEST_F(Physics, AThinkSeesTheTimeThatItAskedFor) {
    const float due = puppet->globals->time + 0.1234f;
    makeBox(MoveType::None, Solid::Not, kOpenFloor, {}).vars.nextThink = due;
    std::vector<float> times;
    puppet->think = [&](Edict&) { times.push_back(puppet->globals->time); };
    play(1);
    EXPECT_EQ(times, std::vector{due});
}

TEST_F(Physics, ABounceLosesWhatFrictionTakesAndComesToRest) {
    Edict& ball = makeBox(MoveType::Bounce, Solid::Box, kOpenFloor + Vec3(0, 0, 100), {});
    ball.vars.friction = 0.5f;
    ASSERT_TRUE(play(1, {}, [&] { return ball.vars.velocity.z > 0; }));
    EXPECT_NEAR(ball.vars.velocity.z, 200, 6);
    play(3);
    EXPECT_TRUE(isOnGround(ball));
    EXPECT_EQ(ball.vars.velocity, Vec3(0));
}

TEST_F(Physics, AMissileHitsAMonsterThatAFlierJustMisses) {
    Edict& monster = makeMonster(kOpenFloor);
    std::vector<Edict*> hitters;
    puppet->touch = [&](Edict& touched, Edict& other) {
        if (&touched == &monster) hitters.push_back(&other);
        touched.vars.velocity = Vec3(0);
    };
    const auto fire = [&](MoveType type, float side) {
        Edict& shot = makeBox(type, Solid::Box, kOpenFloor + Vec3(-100, side, 36), {});
        shot.vars.velocity.x = 500;
        return &shot;
    };
    fire(MoveType::Fly, 24);
    Edict* missile = fire(MoveType::FlyMissile, -24);
    fire(MoveType::FlyMissile, 0)->vars.owner = &monster;
    play(0.5);
    EXPECT_EQ(hitters, std::vector{missile});
}

TEST_F(Physics, FollowersFollowAndNoclipPassesWalls) {
    Edict& ghost = makeBox(MoveType::Noclip, Solid::Not, {1000, 0, 100}, kSmallBox);
    ghost.vars.velocity.x = 100;
    Edict& follower = makeBox(MoveType::Follow, Solid::Not, {}, {});
    follower.vars.aimEntity = &ghost;
    play(1);
    EXPECT_NEAR(ghost.vars.origin.x, 1100, 0.01f);
    EXPECT_EQ(follower.vars.origin, ghost.vars.origin);
}

TEST_F(Physics, TriggersAreTouchedByWhatMovesOrIsMadeToRetouch) {
    Edict& plate = makeBrush("plate", Solid::Trigger);
    int touches = 0;
    puppet->touch = [&](Edict& touched, Edict&) { touches += &touched == &plate; };
    Edict& monster = makeMonster(kUnderCrusher);
    play(0.2);
    EXPECT_EQ(touches, 0);

    puppet->globals->forceRetouch = 2;
    play(0.2);
    EXPECT_EQ(touches, 2);
    EXPECT_TRUE(engine->walkMove(&monster, 0, 4, abi::WalkMode::CheckOnly));
    EXPECT_EQ(touches, 2);
    EXPECT_TRUE(engine->walkMove(&monster, 0, 4, abi::WalkMode::Normal));
    EXPECT_EQ(touches, 3);
}

TEST_F(Physics, MonstersClimbStepsButNotWallsOrOffLedges) {
    Edict& climber = makeMonster({-670, 350, 0});
    EXPECT_TRUE(engine->walkMove(&climber, 180, 60, abi::WalkMode::Normal));
    EXPECT_NEAR(climber.vars.origin.z, 16, 0.1f);
    EXPECT_FALSE(engine->walkMove(&makeMonster({-300, 64, 0}), 180, 16, abi::WalkMode::Normal));

    Edict& onTower = makeMonster({-384, 64, 192});
    while (engine->walkMove(&onTower, 0, 4, abi::WalkMode::Normal)) ASSERT_LT(onTower.vars.origin.x, -300);
    EXPECT_NEAR(onTower.vars.origin.x, -336, 4);
}

TEST_F(Physics, AMonsterLearnsWhoIsInItsWayAndChasesRoundThem) {
    Edict& blocker = makeMonster(kOpenFloor + Vec3(40, 0, 0));
    Edict& monster = makeMonster(kOpenFloor);
    EXPECT_FALSE(engine->walkMove(&monster, 0, 16, abi::WalkMode::Normal));
    EXPECT_EQ(puppet->globals->traceEntity, &blocker);

    const Vec3 goal = kOpenFloor + Vec3(200, 0, 0);
    for (int step = 0; step < 40 && monster.vars.origin.x < 100; ++step)
        engine->moveToOrigin(&monster, goal, 40, abi::ChaseMode::AlongIdealYaw);
    EXPECT_GE(monster.vars.origin.x, 100);
}

TEST_F(Physics, MonsterClipStopsOnlyMonstersThatHeedIt) {
    Edict& clip = makeBrush("tank");
    clip.vars.flags |= flag::kMonsterClip;
    Edict& monster = makeMonster({100, 64, 0});
    monster.vars.flags |= flag::kMonsterClip;
    EXPECT_FALSE(engine->walkMove(&monster, 0, 16, abi::WalkMode::Normal));
    monster.vars.flags &= ~flag::kMonsterClip;
    EXPECT_TRUE(engine->walkMove(&monster, 0, 16, abi::WalkMode::Normal));
}

TEST_F(Physics, AConveyorCarriesAMonster) {
    Edict& belt = makeBrush("belt");
    belt.vars.flags |= flag::kConveyor;
    belt.vars.moveDirection = {1, 0, 0};
    belt.vars.speed = 100;
    Edict& monster = makeMonster({400, 0, 8});
    play(2);
    EXPECT_NEAR(monster.vars.origin.x, 600, 2);
}

TEST_F(Physics, ACrateSplashesIntoABrushOfWaterAndFloats) {
    Edict& tank = makeBrush("tank", Solid::Not);
    tank.vars.skin = abi::contents::kWater;
    engine->setOrigin(&tank, {});
    Edict& crate = makeBox(MoveType::PushStep, Solid::Box, {192, 64, 110}, {{-16, -16, 0}, {16, 16, 32}});
    crate.vars.flags = flag::kFloat;
    crate.vars.skin = 100;

    EXPECT_TRUE(play(1, {}, [&] { return !server->snapshot().happenings.sounds.empty(); }));
    play(10);
    EXPECT_EQ(crate.vars.waterType, abi::contents::kWater);
    EXPECT_NEAR(crate.vars.origin.z, 96 - 16, 4);
}

TEST_F(Physics, LinesCanIgnoreGlassAndMonsters) {
    Edict& monster = makeMonster({100, 64, 0});
    Edict& glass = makeBrush("tank");
    glass.vars.renderMode = abi::RenderMode::Texture;
    const auto firstHit = [&](int mode) {
        abi::TraceResult result{};
        engine->traceLine({70, 64, 32}, {2000, 64, 32}, mode, nullptr, &result);
        return result.hit;
    };
    EXPECT_EQ(firstHit(abi::trace::kEverything), &monster);
    EXPECT_EQ(firstHit(abi::trace::kIgnoreMonsters), &glass);
    EXPECT_EQ(firstHit(abi::trace::kIgnoreMonsters | abi::trace::kIgnoreGlass), engine->entityAtIndex(0));
}

TEST(SpatialIndex, FindsEveryOverlapAndLittleElse) {
    server::Random random;
    const auto anyBox = [&] {
        const Vec3 corner(random.real(-1200, 1200), random.real(-1200, 1200), random.real(-1200, 1200));
        return Box{corner, corner + random.real(0, 500)};
    };
    server::SpatialIndex index;
    index.reset({Vec3(-1000), Vec3(1000)});
    std::vector<std::optional<Box>> boxes(200);
    size_t overlaps = 0;
    size_t answers = 0;
    for (int round = 0; round < 2000; ++round) {
        const int changed = random.integer(0, 199);
        boxes[changed] = random.integer(0, 9) > 0 ? std::optional(anyBox()) : std::nullopt;
        boxes[changed] ? index.place(changed, server::Layer::Solid, *boxes[changed]) : index.remove(changed);

        const Box query = anyBox();
        std::vector<bool> found(boxes.size());
        index.forEachNear(server::Layer::Solid, query, [&](int near) { found[near] = true; });
        for (size_t i = 0; i < boxes.size(); ++i) {
            const bool overlapping = boxes[i] && boxes[i]->overlaps(query);
            ASSERT_TRUE(found[i] ? boxes[i].has_value() : !overlapping) << "round " << round;
            overlaps += overlapping;
            answers += found[i];
        }
    }
    EXPECT_LT(answers, overlaps * 2);
}

using ShortTraces = PuppetRig;

TEST_F(ShortTraces, EndExactlyWhereTheyDoInTheWholeTree) {
    server::Random random;
    const auto pointIn = [&](const Box& box) {
        return Vec3{random.real(box.min.x, box.max.x), random.real(box.min.y, box.max.y),
                    random.real(box.min.z, box.max.z)};
    };
    for (const char* name : {"movers", "course"}) {
        server->loadMap(name);
        server->placePlayer({0, 0, 1e5f});
        const goldsrc::Bsp& map = *server->map();
        int hits = 0;
        for (int count = 0; count < 20000; ++count) {
            const Vec3 start = pointIn(map.submodels[0].bounds);
            const Vec3 end = start + pointIn(Box{}.grownBy(50));
            const world::Trace whole =
                world::traceBrush({map}, world::boxOf(static_cast<world::Hull>(count % 4)), start, end);
            abi::TraceResult result{};
            engine->traceHull(start, end, 0, static_cast<abi::Hull>(count % 4), nullptr, &result);
            ASSERT_EQ(result.end, whole.end);
            ASSERT_EQ(result.normal, whole.plane.normal);
            ASSERT_EQ(result.startSolid != 0, whole.startSolid);
            ASSERT_EQ(engine->pointContents(start), static_cast<int>(world::contentsAt({map}, start)));
            hits += whole.fraction < 1;
        }
        EXPECT_GT(hits, 200) << name;
    }
}

}  // namespace
}  // namespace fl::test
