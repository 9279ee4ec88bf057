// The engine's functions and the server's life cycle, as a game library and the host see them.
#include <algorithm>

#include "core/base/error.h"
#include "goldsrc/formats/studio_writer.h"
#include "rig.h"

namespace fl::test {
namespace {

using abi::Edict;
using abi::MoveType;
using abi::Solid;

using Interface = PuppetRig;

TEST_F(Interface, TheGamesOwnConfigurationRunsBeforeTheFirstMap) {
    EXPECT_EQ(engine->cvarValue("SV_MAXSPEED"), 270);
}

TEST_F(Interface, AMapsBareAngleBecomesAngles) {
    std::vector<std::string> pairs;
    puppet->keyValue = [&](Edict&, const abi::KeyValue& pair) {
        pairs.push_back(fl::format("{} {}={}", pair.className, pair.key, pair.value));
    };
    server->loadMap("COURSE.bsp");
    EXPECT_EQ(std::ranges::count(pairs, "info_player_start angles=0 90 0"), 1);
}

TEST_F(Interface, ASoundThatCannotBeReadHasNoLengthAndAFadeBecomesACommand) {
    EXPECT_EQ(engine->soundLengthMs("maps/course.bsp"), 0u);
    engine->fadeClientVolume(engine->entityAtIndex(1), 50, 1, 2, 3);
    server->runFrame({}, 0.01);
    EXPECT_EQ(server->snapshot().happenings.commands, std::vector<std::string>{"soundfade 50 2 1 3"});
}

TEST_F(Interface, AFreedSlotRestsAndItsHandlesGoStale) {
    play(1.5);
    Edict& first = makeBox(MoveType::None, Solid::Box, {}, {});
    const int serial = first.serial;
    first.vars.flags |= abi::flag::kKillMe;
    play(0.1);
    EXPECT_TRUE(first.free);
    EXPECT_NE(first.serial, serial);
    EXPECT_NE(engine->createEntity(), &first);
    play(0.5);
    EXPECT_EQ(engine->createEntity(), &first);
}

TEST_F(Interface, SearchesMeasureToTheBoxAndEndWithTheWorld) {
    Edict* world = engine->entityAtIndex(0);
    Edict& monster = makeMonster({500, -250, 0});
    monster.vars.targetName = engine->allocateString("bob");
    EXPECT_EQ(engine->findByString(nullptr, "targetname", "bob"), &monster);
    EXPECT_EQ(engine->findByString(&monster, "targetname", "bob"), world);
    EXPECT_EQ(engine->findInSphere(nullptr, {540, -250, 36}, 24), &monster);
    EXPECT_EQ(engine->findInSphere(nullptr, {540, -250, 36}, 22), world);
}

TEST_F(Interface, StringsAreStoredOnce) {
    EXPECT_EQ(engine->allocateString(""), 0);
    EXPECT_EQ(engine->allocateString("door"), engine->allocateString("door"));
    EXPECT_STREQ(puppet->globals->stringBase + engine->allocateString("two\\nlines"), "two\nlines");
}

TEST_F(Interface, ALineHitsHitboxesAndAHullHitsTheBox) {
    goldsrc::IndexedImage skin;
    skin.width = skin.height = 8;
    skin.indices.resize(64);
    goldsrc::StudioModel model = goldsrc::boxModel({{-2, -12, 0}, {2, 12, 72}}, skin);
    model.hitboxes[0].group = 3;
    model.attachments = {{0, {10, 0, 50}}};
    addFile("models/plank.mdl", goldsrc::writeStudioModel(model));

    Edict& monster = makeMonster({0, -250, 0});
    const Box bounds = monster.vars.bounds;
    engine->setModel(&monster, "models/plank.mdl");
    engine->setSize(&monster, bounds.min, bounds.max);
    abi::TraceResult result{};
    const auto reach = [&](abi::Hull hull) {
        engine->traceHull({-100, -250, 40}, {100, -250, 40}, abi::trace::kEverything, hull, nullptr, &result);
        return result.end.x;
    };
    EXPECT_NEAR(reach(abi::Hull::Head), -32, 0.1f);
    EXPECT_NEAR(reach(abi::Hull::Point), -2, 0.1f);
    EXPECT_EQ(result.hitGroup, 3);

    monster.vars.angles.y = 90;
    EXPECT_NEAR(reach(abi::Hull::Point), -12, 0.1f);
    Vec3 attachment;
    engine->attachment(&monster, 0, &attachment, nullptr);
    EXPECT_LT(glm::distance(attachment, Vec3(0, -240, 50)), 0.1f);

    puppet->globals->traceFlags = abi::kTraceSimpleBox;
    EXPECT_NEAR(reach(abi::Hull::Point), -16, 0.1f);
    EXPECT_EQ(puppet->globals->traceFlags, 0);
}

TEST_F(Interface, MessagesArriveOnceInTheirWireFormat) {
    const int type = engine->registerMessage("Note", 8);
    for (const char* text : {"hi", "too long"}) {
        engine->beginMessage(abi::Destination::One, type, nullptr, engine->entityAtIndex(1));
        engine->writeShort(-2);
        engine->writeCoordinate(1.5f);
        engine->writeAngle(90);
        engine->writeString(text);
        engine->endMessage();
    }
    server->runFrame({}, 0.01);
    const protocol::Snapshot& snapshot = server->snapshot();
    ASSERT_EQ(snapshot.happenings.messages.size(), 1u);
    EXPECT_EQ(snapshot.happenings.messages[0].bytes,
              (std::vector<uint8_t>{0xFE, 0xFF, 12, 0, 64, 'h', 'i', 0}));
    EXPECT_EQ(snapshot.level->messageTypes.at(type - abi::message::kFirstUser).name, "Note");

    const auto level = snapshot.level;
    server->runFrame({}, 0.01);
    EXPECT_TRUE(snapshot.happenings.messages.empty());
    EXPECT_EQ(snapshot.level, level);
}

TEST_F(Interface, AnEventTakesItsInvokersPlaceAndAMuzzleFlashLastsOneFrame) {
    Edict& gun = makeBrush("tank");
    engine->setOrigin(&gun, {0, -300, 0});
    gun.vars.effects = abi::effect::kMuzzleFlash;
    const uint16_t event = engine->precacheEvent(1, "events/shot.sc");
    engine->playEvent(abi::event::kNotHost, &gun, event, 0, nullptr, nullptr, 0, 0, 7, 0, 0, 0);
    server->runFrame({}, 0.01);

    const protocol::Snapshot& snapshot = server->snapshot();
    EXPECT_EQ(snapshot.level->events.at(snapshot.happenings.events.at(0).index), "events/shot.sc");
    EXPECT_EQ(snapshot.happenings.events[0].arguments.origin, gun.vars.origin);
    EXPECT_EQ(snapshot.entities.at(1).effects, abi::effect::kMuzzleFlash);
    EXPECT_EQ(gun.vars.effects, 0);
}

TEST_F(Interface, AnEntityOutsideTheMapIsNotInTheSnapshot) {
    Edict& brush = makeBrush("tank");
    server->runFrame({}, 0.01);
    EXPECT_EQ(server->snapshot().entities.size(), 2u);
    engine->setOrigin(&brush, {0, 0, 2000});
    server->runFrame({}, 0.01);
    EXPECT_EQ(server->snapshot().entities.size(), 1u);
}

TEST_F(Interface, UnknownCommandsGoToTheGame) {
    std::string heard;
    puppet->clientCommand = [&] {
        heard = fl::format("{}|{}", engine->commandWord(0), engine->commandArguments());
    };
    console->run("say  \"well met\" friend");
    EXPECT_EQ(heard, "say|\"well met\" friend");
}

TEST_F(Interface, AnUnfilledSlotIsReportedByName) {
    EXPECT_EQ(engine->createFakeClient("bot"), nullptr);
    EXPECT_EQ(engine->createFakeClient("bot"), nullptr);
    EXPECT_EQ(server->unfilledSlotsReached(), std::vector<std::string>{"CreateFakeClient"});
}

TEST_F(Interface, PhysicsKeysAreSetReplacedAndLimited) {
    engine->setPhysicsValue(nullptr, "slj", "0");
    engine->setPhysicsValue(nullptr, "hl", "1");
    engine->setPhysicsValue(nullptr, "slj", "1");
    engine->setPhysicsValue(nullptr, "long", std::string(abi::kInfoBytes, 'x').c_str());
    EXPECT_STREQ(engine->physicsInfo(nullptr), "\\hl\\1\\slj\\1");
    EXPECT_STREQ(engine->physicsValue(nullptr, "slj"), "1");
}

TEST_F(Interface, TheChecksumIsCrc32) {
    uint32_t crc = 0;
    engine->beginCrc(&crc);
    engine->addBytesToCrc(&crc, "12345678", 8);
    engine->addByteToCrc(&crc, '9');
    EXPECT_EQ(engine->finishCrc(crc), 0xCBF43926);
}

using Startup = Rig;

TEST_F(Startup, AFileThatIsNoGameLibraryIsRefused) {
    addFile("text.so", asBytes("not a library"));
    EXPECT_THROW(start(home / "valve/text.so", {}), Error);
}

}  // namespace
}  // namespace fl::test
