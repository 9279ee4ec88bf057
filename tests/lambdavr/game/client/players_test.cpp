// A game with others, from made-up snapshots and with range's player.
#include <algorithm>
#include <cstring>
#include <random>

#include "core/base/log_history.h"
#include "goldsrc/world/angles.h"
#include "lambdavr/game/client/voices/audio.h"
#include "rooms.h"
#include "support/places.h"

namespace fl::client {
namespace {

enum PlayerModel { kPerson = kAbsentBrush + 1, kPistol };
enum Sequence { kStand, kWalk, kCrouch, kCrawl, kDie };
enum MessageType { kScoreInfo = abi::message::kFirstUser + 1, kTeamInfo };

constexpr int kSelf = 3;
constexpr Vec3 kThere(120, 0, 36);

Pose poseAt(Vec3 position, Vec3 angles = {}) {
    return {world::orientationOf(angles), position};
}

// The player is in the third slot, and looks at another in the second.
class Players : public Rooms {
protected:
    Players() {
        const Path models = test::buildFolder() / "share/framelight/range/models";
        for (const char* name : {"player.mdl", "p_pistol.mdl"})
            writeFile(data_ / "valve/models" / name, readFile(models / name, SIZE_MAX));
        writeFile(data_ / "valve/models/player/robot/robot.mdl",
                  readFile(data_ / "valve/models/robot.mdl", SIZE_MAX));
        level_.models.insert(level_.models.end(), {"models/player.mdl", "models/p_pistol.mdl"});
        level_.messageTypes.insert(level_.messageTypes.end(), {{"ScoreInfo"}, {"TeamInfo"}});
        level_.rules = protocol::Rules::Coop;
        level_.slots = 8;
        publish();
        snapshot_.player = {.index = kSelf, .viewEntity = kSelf, .clientData = {.health = 100}};
        snapshot_.entities = {{.index = 2, .origin = kThere, .modelIndex = kPerson},
                              {.index = kSelf, .origin = {0, 0, 36}, .modelIndex = kPerson}};
        snapshot_.members = {{.slot = 2, .name = "Alyx", .alive = true, .presence = {poseAt({0, 0, 28})}},
                             {.slot = kSelf, .name = "Gordon", .alive = true}};
        ownFiles_.emplace(files_.sources());
        ownModels_.emplace(*ownFiles_);
        seer_ = makeClient(*ownFiles_, *ownModels_, console_);
        seer_->fitWeaponsWith([](const std::string&) { return Grip{std::vector<Pose>(3), {7, 0, 3}}; });
    }

    abi::EntityState& other() { return snapshot_.entities[0]; }
    protocol::Presence& presence() { return snapshot_.members[0].presence; }

    const scene::Scene& show(int frames = 1, const std::function<void()>& each = [] {}) {
        for (int frame = 0; frame < frames; ++frame) {
            each();
            snapshot_.time += 0.01;
            scene_ = seer_->update(snapshot_, {{.position = kHead}});
            snapshot_.happenings = {};
        }
        return *scene_;
    }

    // Of the first model that has such a bone.
    Vec3 pointOn(std::string_view bone, Vec3 point = {}) const {
        for (const scene::StudioInstance& instance : scene_->studioModels) {
            const std::vector<goldsrc::Bone>& bones = instance.model->studio->bones;
            if (const auto found = std::ranges::find(bones, bone, &goldsrc::Bone::name); found != bones.end())
                return Vec4(point, 1) * scene_->bones.at(instance.firstBone + (found - bones.begin()));
        }
        return Vec3(NAN);
    }

    Vec3 forwardOf(std::string_view bone) const { return pointOn(bone, {1, 0, 0}) - pointOn(bone); }

    // How far the feet get ahead of each other, in a second of moving so.
    float strideAt(Vec3 velocity, const std::function<void()>& also = [] {}) {
        float longest = 0;
        for (int frame = 0; frame < 100; ++frame) {
            other().origin += velocity * 0.01f;
            show(1, also);
            longest = std::max(longest, std::abs(pointOn("left foot").x - pointOn("right foot").x));
        }
        return longest;
    }

    std::optional<goldsrc::FileSystem> ownFiles_;
    std::optional<goldsrc::ModelCache> ownModels_;
    std::unique_ptr<Client> seer_;
    std::shared_ptr<scene::Scene> scene_;
};

TEST_F(Players, HeadHandsAndWeaponAreWhereTheyReallyAreAndTheFeetStay) {
    other().weaponModel = kPistol;
    for (const float eyeHeight : {28.0f, 15.0f, 0.0f}) {
        for (const int side : {0, 1}) {
            const Pose head = poseAt({5, -3, eyeHeight}, {20, 30, 0});
            const std::array hands{poseAt({16, 9, eyeHeight - 10}, {-30, 10, 0}),
                                   poseAt({12, -14, eyeHeight - 4})};
            presence() = {head, {hands[0], hands[1]}, static_cast<uint8_t>(side)};
            ASSERT_EQ(show(60).studioModels.size(), 2) << "the other and their weapon, and not oneself";

            EXPECT_LT(glm::distance(pointOn("head", {4, 0, 4}), kThere + head.position), 1);
            EXPECT_GT(glm::dot(forwardOf("head"), head.orientation * Vec3(1, 0, 0)), 0.999f);
            EXPECT_LT(glm::distance(pointOn("left hand", {0, 0, -3.5f}), kThere + hands[0].position), 1);
            EXPECT_LT(glm::distance(pointOn("right hand", {0, 0, -3.5f}), kThere + hands[1].position), 1);
            EXPECT_LT(glm::distance(pointOn("fist", {7, 0, 0}), kThere + hands[side] * Vec3(7, 0, 0)), 0.01f);
            EXPECT_NEAR(glm::distance(pointOn("right forearm"), pointOn("right hand")), 10.5, 0.1);
            EXPECT_NEAR(pointOn("left foot").z, 2.5, 1);
        }
    }
}

TEST_F(Players, OneInAWindowAimsWithTheirBodyAndTheirTorchShinesFromTheirWeapon) {
    other().weaponModel = kPistol;
    other().effects = abi::effect::kDimLight;
    presence().head = poseAt({0, 0, 28}, {30, 90, 0});
    const scene::Scene& scene = show(30);
    const Vec3 aim = presence().head.orientation * Vec3(1, 0, 0);
    EXPECT_GT(glm::dot(forwardOf("fist"), aim), 0.999f);
    EXPECT_LT(glm::distance(pointOn("fist"), pointOn("right hand")), 4);
    ASSERT_EQ(scene.lights.size(), 1);
    EXPECT_GT(glm::dot(glm::normalize(scene.lights[0].origin - pointOn("fist", {7, 0, 3})), aim), 0.9999f);
}

TEST_F(Players, LegsWalkOverWhatTheyStandOn) {
    EXPECT_LT(strideAt({}), 1);
    EXPECT_GT(strideAt({-60, 0, 0}), 15) << "a step in the room, of which the game knows nothing";
    other().gaitSequence = kWalk;
    strideAt({0, 100, 0});
    EXPECT_GT(forwardOf("hips").y, 0.9f);
    EXPECT_GT(forwardOf("chest").x, 0.9f);

    other().gaitSequence = kStand;
    const Box slab = models_.loadMap("maps/rooms.bsp").at(1)->bounds;
    other().origin = {100, 0, 76};
    snapshot_.entities.push_back({.index = 20,
                                  .origin = Vec3(100, 0, 40) - Vec3(Vec2(slab.centre()), slab.max.z),
                                  .modelIndex = kSlab,
                                  .solid = static_cast<int16_t>(abi::Solid::Bsp)});
    show(50);
    EXPECT_LT(strideAt({-60, 0, 0}, [&] { snapshot_.entities.back().origin.x -= 0.6f; }), 1) << "a passenger";
}

TEST_F(Players, AHostSmoothsUnevenMovesWithoutLaggingBehindThem) {
    float worstJerk = 0;
    float lag = 0;
    for (int frame = 0; frame < 60; ++frame) {
        const float before = frame > 0 ? pointOn("hips").y : 0;
        if (frame % 3 == 0) other().origin.y += 9;
        show();
        if (frame < 30) continue;
        worstJerk = std::max(worstJerk, std::abs(pointOn("hips").y - before - 3));
        lag += (other().origin.y - pointOn("hips").y) / 30;
    }
    EXPECT_LT(worstJerk, 2) << "of 6";
    EXPECT_LT(std::abs(lag), 1);
}

TEST_F(Players, AFriendWhoStandsInsideOneFadesAndOneBehindAWallIsNamedBeforeIt) {
    other().origin = {20, 0, 36};
    EXPECT_EQ(show().studioModels.at(0).look.blend, scene::Blend::Translucent);
    other().origin = {5, 0, 36};
    EXPECT_TRUE(show(30).studioModels.empty());
    EXPECT_TRUE(scene_->effects.empty());

    other() = {.index = 2, .origin = {-900, 0, 36}, .effects = abi::effect::kNoDraw};
    EXPECT_TRUE(show().studioModels.empty());
    ASSERT_FALSE(scene_->effects.empty());
    for (const scene::Quad& quad : scene_->effects) EXPECT_NEAR(quad.corners[0].position.x, -228, 28);
    console_.cvars().set("vr_friend_names", "0");
    EXPECT_TRUE(show().effects.empty());
}

TEST_F(Players, WearTheModelAndColoursThatTheyChoseAndSoDoTheirCorpses) {
    const auto worn = [&](std::string info) {
        snapshot_.members[0].info = std::move(info);
        return show().studioModels.at(0).model;
    };
    EXPECT_EQ(worn(R"(\model\Robot)")->name, "models/player/robot/robot.mdl");
    EXPECT_EQ(worn(R"(\model\../robot)")->name, "models/player.mdl");
    const goldsrc::Model* dyed = worn(R"(\model\absent\topcolor\170\bottomcolor\0)");
    const goldsrc::Palette& palette = dyed->studio->textures[0].image.palette;
    EXPECT_GT(palette[40].b, palette[40].g + 60);
    EXPECT_GT(palette[100].r, palette[100].b + 60);

    snapshot_.entities.push_back({.index = 20,
                                  .origin = kThere,
                                  .modelIndex = kPerson,
                                  .sequence = kDie,
                                  .frame = 255,
                                  .renderAmount = 2,
                                  .renderFx = abi::RenderFx::DeadPlayer});
    EXPECT_EQ(show().studioModels.at(0).model, dyed);
    EXPECT_LT(pointOn("head").z, 12);
}

TEST_F(Players, OfAGameWithoutAPlayersModelAreAHeadAndHands) {
    for (abi::EntityState& player : snapshot_.entities) player.modelIndex = 0;
    other().effects = abi::effect::kNoDraw;
    presence() = {poseAt({0, 0, 10}), {poseAt({10, 5, 0}), std::nullopt}};
    EXPECT_EQ(show().studioModels.size(), 2);
    EXPECT_LT(glm::distance(pointOn("head", {4, 0, 4}), kThere + Vec3(0, 0, 10)), 0.01f);
    EXPECT_LT(glm::distance(pointOn("fist"), kThere + Vec3(10, 5, 0)), 0.01f);
}

TEST_F(Players, TheScoreboardRanksThemByTeamAndFitsTheHud) {
    level_.rules = protocol::Rules::Deathmatch;
    publish();
    EXPECT_TRUE(show().hud.quads.empty());

    // One's own row has the only bar that is higher than a line.
    const auto ownRow = [&] {
        for (const scene::Quad& quad : show().hud.quads) {
            const float height = quad.corners[2].position.y - quad.corners[0].position.y;
            if (quad.picture.sprite == seer_->shapes().white.sprite && quad.picture.frame == 0 && height > 4)
                return static_cast<int>(
                    (quad.corners[0].position.y - scene_->hud.quads[0].corners[2].position.y) / height);
        }
        return 0;
    };
    EXPECT_EQ(seer_->finishCommand({.buttons = abi::button::kScore}, 0.01).buttons, 0);
    EXPECT_EQ(ownRow(), 2);
    snapshot_.happenings.messages = {{kScoreInfo, {2, 0, 0, 1, 0}}};
    EXPECT_EQ(ownRow(), 1) << "with fewer deaths";
    snapshot_.members[0].frags = 5;
    snapshot_.happenings.messages = {{kTeamInfo, {2, 'z', 0}}, {kTeamInfo, {kSelf, 'a', 0}}};
    EXPECT_EQ(ownRow(), 4);

    seer_->finishCommand({}, 0.01);
    EXPECT_EQ(ownRow(), 0);
    for (uint8_t slot = 4; slot <= protocol::kMaxSlots; ++slot) {
        snapshot_.members.push_back({slot, std::string(31, 'W')});
        snapshot_.happenings.messages.push_back({kTeamInfo, {slot, static_cast<uint8_t>('a' + slot), 0}});
    }
    snapshot_.happenings.messages.push_back({abi::message::kIntermission});
    EXPECT_NE(ownRow(), 0);
    for (const scene::Quad& quad : scene_->hud.quads) {
        for (const scene::Corner& corner : quad.corners)
            ASSERT_LT(
                glm::distance(Vec2(corner.position), glm::clamp(Vec2(corner.position), {}, scene_->hud.size)),
                0.01f);
    }
}

TEST_F(Players, AHostsMessageCannotHaveTheLibraryChangeASetting) {
    writeFile(data_ / "valve" / files_.game().clientLibrary, readFile(RENDERER_LIBRARY, SIZE_MAX));
    const goldsrc::FileSystem files(files_.sources());
    const std::unique_ptr<Client> guest = makeClient(files, models_, console_);
    guest->becomeGuest();
    level_.messageTypes = {{"Seven"}};
    publish();
    snapshot_.entities.clear();
    for (const std::string_view name : {"crosshair", "r_drawviewmodel", "drawn"})
        snapshot_.happenings.messages.push_back({abi::message::kFirstUser, {name.begin(), name.end()}});
    guest->update(snapshot_, {});
    EXPECT_EQ(console_.cvars().value("crosshair"), 1);
    EXPECT_EQ(console_.cvars().value("r_drawviewmodel"), 1);
    EXPECT_EQ(console_.cvars().value("drawn"), 7) << "its own, which is not kept";
}

// Only its indices are in range, and its numbers finite.
TEST_F(Players, AStrangersSnapshotsMayHoldAnything) {
    std::mt19937 chance(1);
    const auto below = [&](size_t count) { return static_cast<int>(chance() % count); };
    const auto integer = [&] { return below(2) == 0 ? below(24) - 2 : static_cast<int>(chance()); };
    const auto number = [&] {
        return std::ldexp(static_cast<float>(below(401) - 200), below(4) == 0 ? below(120) : 0);
    };
    const auto point = [&] { return Vec3{number(), number(), number()}; };
    const auto pose = [&] { return Pose{below(2) == 0 ? Quat() : Quat(number(), point()), point()}; };
    const auto text = [&] {
        std::string letters = std::array{"", "!#", "\\model\\", "../", "*"}[below(5)];
        for (int count = below(48); count > 0; --count)
            letters += static_cast<char>(below(3) == 0 ? below(8) : integer());
        return letters;
    };
    const auto entity = [&](int index) {
        std::array<int32_t, sizeof(abi::EntityState) / 4> words{};
        for (int32_t& word : words) word = integer() & ~(1 << 23);  // No float is then infinite.
        abi::EntityState state{};
        std::memcpy(static_cast<void*>(&state), words.data(), sizeof state);
        state.index = index;
        state.origin = point();
        state.angles = point();
        state.modelIndex = below(2) == 0 ? kPerson : below(level_.models.size());
        state.weaponModel = below(level_.models.size());
        return state;
    };

    const LogMute mute;
    audio::Audio audio(files_, console_);
    seer_->fitWeaponsWith({});
    seer_->becomeGuest();
    size_t drawn = 0;
    for (int frame = 0; frame < 600; ++frame) {
        if (frame % 100 == 0) {
            ++level_.serial;
            level_.rules = static_cast<protocol::Rules>(below(3));
            level_.models.push_back(text());
            level_.staticEntities.push_back(entity(integer()));
            level_.staticDecals.push_back({point(), integer(), integer(), integer()});
            publish();
        }
        snapshot_.entities.clear();
        snapshot_.members.clear();
        for (int index = 1; index <= protocol::kMaxSlots; ++index) {
            snapshot_.entities.push_back(entity(index));
            snapshot_.members.push_back({index,
                                         text(),
                                         text(),
                                         integer(),
                                         integer(),
                                         below(4) != 0,
                                         {pose(), {pose(), std::nullopt}, static_cast<uint8_t>(integer())}});
            const std::string bytes = static_cast<char>(below(128)) + text();
            snapshot_.happenings.messages.push_back(
                {index % 2 == 0 ? abi::message::kTempEntity : below(70), {bytes.begin(), bytes.end()}});
        }
        snapshot_.happenings.sounds = {{text(), below(32), static_cast<abi::Channel>(integer()), point(),
                                        number(), number(), integer(), integer()}};
        snapshot_.happenings.particles = {{point(), point(), integer(), integer()}};
        snapshot_.happenings.texts = {{abi::PrintTarget::Centre, text()}};
        snapshot_.lightStyles[below(snapshot_.lightStyles.size())] = text();
        snapshot_.player.clientData.viewModel = below(level_.models.size());
        snapshot_.player.clientData.weaponAnimation = integer();
        audio.update(snapshot_, seer_->takeSounds(), {});
        drawn += show().studioModels.size();
        ASSERT_TRUE(console_.idle());
    }
    EXPECT_GT(drawn, 100);
}

}  // namespace
}  // namespace fl::client
