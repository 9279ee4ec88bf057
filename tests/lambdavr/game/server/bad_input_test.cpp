// What a map can do to the server, directly or through the library.
#include <cmath>

#include "core/base/error.h"
#include "goldsrc/formats/sprite.h"
#include "rig.h"

namespace fl::test {
namespace {

using abi::Edict;
using abi::MoveType;
using abi::Solid;

class BadInput : public PuppetRig {
protected:
    void expectLevelEnds(std::string_view reason) {
        try {
            play(0.1);
            ADD_FAILURE() << "it goes on";
        } catch (const Error& error) {
            EXPECT_NE(std::string_view(error.what()).find(reason), std::string_view::npos) << error.what();
        }
        EXPECT_EQ(server->map(), nullptr);
        server->loadMap("course");
    }
};

TEST_F(BadInput, ClassNamesResolveOnlyToTheLibrarysFactories) {
    const int before = engine->entityCount();
    for (const char* name : {"abort", "system", "GiveFnptrsToDll", "GetEntityAPI2", "puppet", "_init", ""})
        EXPECT_EQ(engine->createNamedEntity(engine->allocateString(name)), nullptr) << name;
    EXPECT_EQ(engine->entityCount(), before);
    EXPECT_EQ(engine->functionFromName("abort"), nullptr);
    EXPECT_STREQ(engine->nameOfFunction(engine->functionFromName("worldspawn")), "worldspawn");
}

TEST_F(BadInput, AMissingOrDamagedMapLeavesTheLevelRunning) {
    addFile("maps/cut.bsp", ByteSpan(files->read("maps/course.bsp")).first(2000));
    for (const char* name : {"absent", "cut", "../course", "a;quit", ""})
        EXPECT_THROW(server->loadMap(name), Error);
    const double time = server->snapshot().time;
    play(0.1);
    EXPECT_GT(server->snapshot().time, time);
}

TEST_F(BadInput, AMapThatCannotSpawnEndsTheLevelButNotTheServer) {
    addEditedMap("worldless", "course", "worldspawn", "worldspoon");
    EXPECT_THROW(server->loadMap("worldless"), Error);
    EXPECT_EQ(server->map(), nullptr);
    play(0.1);
    console->run("noclip; give something");

    server->loadMap("course");
    EXPECT_EQ(server->snapshot().level->mapName, "course");
}

TEST_F(BadInput, TooManyEntitiesEndTheLevel) {
    makeBox(MoveType::None, Solid::Not, {}, {}).vars.nextThink = 1;
    puppet->think = [&](Edict&) { makeBox(MoveType::None, Solid::Not, {}, {}).vars.nextThink = 1; };
    EXPECT_THROW(play(0.1), Error);
    EXPECT_EQ(server->map(), nullptr);
}

TEST_F(BadInput, ANameCannotAddACommandForTheClient) {
    engine->clientCommand(engine->entityAtIndex(1), "mp3 play %s\n", "song; quit");
    engine->clientCommand(engine->entityAtIndex(1), "mp3 play %s\n", "song");
    server->runFrame({}, 0.01);
    EXPECT_EQ(server->snapshot().happenings.commands, std::vector<std::string>{"mp3 play song\n"});
}

TEST_F(BadInput, NamesThatHalfLifeWouldCopyPastItsArraysAreRefused) {
    struct Name {
        const char* key;
        size_t most;
    };
    for (const auto& [key, most] :
         {Name{"map", 31}, {"landmark", 31}, {"GlobalName", 63}, {"globalstate", 63}}) {
        for (const size_t length : {most, most + 1})
            addCourseWith(fl::format("{}{}", toLower(key), length),
                          fl::format(R"({{ "classname" "trigger_changelevel" "{}" "{}" }})", key,
                                     std::string(length, 'x')));
        EXPECT_NO_THROW(server->loadMap(fl::format("{}{}", key, most)));
        EXPECT_THROW(server->loadMap(fl::format("{}{}", key, most + 1)), Error) << key;
    }
    const std::string longName(32, 'x');
    addCourseWith(longName, R"({ "classname" "func_train" "globalname" "tram" })");
    EXPECT_THROW(server->loadMap(longName), Error);
    EXPECT_NE(server->map(), nullptr);
}

TEST_F(BadInput, AKeyCannotChangeAnEntitysClass) {
    addCourseWith("renamed", R"({ "classname" "info_player_start" "ClassName" "worldspawn" })");
    puppet->keyValue = [](Edict&, const abi::KeyValue& pair) { EXPECT_NE(toLower(pair.key), "classname"); };
    server->loadMap("renamed");
}

TEST_F(BadInput, AnyNumberLeavesThePlayerAndTheCameraFinite) {
    Edict& self = *engine->entityAtIndex(1);
    Edict& camera = makeBox(MoveType::None, Solid::Not, {}, {});
    engine->setView(&self, &camera);
    for (const float number : {std::nanf(""), INFINITY, -3e38f}) {
        self.vars.origin = self.vars.angles = self.vars.viewOffset = camera.vars.origin = Vec3(number);
        self.vars.fixAngle = abi::FixAngle::Set;
        server->runFrame({}, 0.01);
        for (const Vec3& vector : {player().origin, player().viewOffset, player().forcedTurn.value().angles,
                                   server->snapshot().entities.back().origin})
            EXPECT_TRUE(std::isfinite(glm::length(vector))) << number;
    }
}

TEST_F(BadInput, BodiesOfAnySizeAndSpeedMoveWithoutHarm) {
    const float numbers[] = {std::nanf(""), INFINITY, -INFINITY, 3e38f, 0};
    makeBrush("tank");
    for (const MoveType type : {MoveType::Step, MoveType::Toss, MoveType::Bounce, MoveType::Push}) {
        for (const float size : numbers) {
            for (const float speed : numbers) {
                abi::EntityVars& vars = makeBox(type, Solid::Box, {0, -250, 50}, {{}, {size, 8, size}}).vars;
                vars.velocity = vars.baseVelocity = vars.angularVelocity = {speed, 50, -speed};
                vars.nextThink = 100;
            }
        }
    }
    play(0.1);
    EXPECT_NEAR(server->snapshot().time, 1.1, 0.01);
}

TEST_F(BadInput, PassingALimitOnFilesOrDecalsEndsTheLevel) {
    for (int count = 1; count <= 8191; ++count)
        ASSERT_EQ(engine->precacheSound(std::to_string(count).c_str()), count);
    engine->precacheSound("more");
    expectLevelEnds("8191 files");

    engine->precacheModel(std::string(1024, 'x').c_str());
    expectLevelEnds("1023 bytes");

    for (int count = 0; count <= 8192; ++count) engine->staticDecal({}, 0, 0, 0);
    expectLevelEnds("8192 static");
}

TEST_F(BadInput, OneLargeModelUnderManyNamesEndsTheLevel) {
    constexpr int kSide = 2048;
    const goldsrc::IndexedImage image{kSide, kSide, std::vector<uint8_t>(size_t{kSide} * kSide)};
    addFile("large.spr", goldsrc::writeSprite({.size = {kSide, kSide}, .frames = {{{}, image}}}));
    int loaded = 0;
    for (int count = 0; count < 1000; ++count) {
        const std::string name = fl::format("{}.spr", count);
        create_symlink(Path("large.spr"), home / "valve" / name);
        loaded += engine->precacheModel(name.c_str()) != 0;
    }
    EXPECT_EQ(loaded, 96);
    expectLevelEnds("384 MB");
}

TEST_F(BadInput, TextThatEveryFrameCarriesIsLimited) {
    const std::string text(5000, 'm');
    engine->lightStyle(1, text.c_str());
    engine->lightStyle(-1, "a");
    engine->setCvarText("sv_skyname", text.c_str());
    engine->beginMessage(abi::Destination::Broadcast, engine->registerMessage("Note", -1), nullptr, nullptr);
    engine->writeString(text.c_str());
    engine->endMessage();
    server->runFrame({}, 0.01);
    EXPECT_EQ(server->snapshot().lightStyles[1].size(), 4096u);
    EXPECT_EQ(server->snapshot().sky.name.size(), 255u);
    EXPECT_TRUE(server->snapshot().happenings.messages.empty());
}

}  // namespace
}  // namespace fl::test
