// A guest's weapons, in a tracked hand and over a bad line.
#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "goldsrc/formats/studio_writer.h"
#include "goldsrc/world/angles.h"
#include "party.h"
#include "support/places.h"

namespace fl::test {
namespace {

// A zombie rides to and fro along x, so fast that it has gone by its own width when a shot reaches the host.
constexpr const char* kGallery = R"(
{"classname" "worldspawn" "wad" "range.wad"}
{"classname" "info_player_start" "origin" "-300 -300 37"}
{"classname" "monster_zombie" "origin" "-160 0 5" "spawnflags" "16"}
{"classname" "func_train" "model" "CRATE" "target" "west" "speed" "180"}
{"classname" "path_corner" "targetname" "west" "target" "east" "origin" "-160 0 -12" "wait" "1"}
{"classname" "path_corner" "targetname" "east" "target" "west" "origin" "160 0 -12"}
)";

struct Shot {
    const char* weapon;
    float distance = 150;
    float heldSeconds = 0.02f;
    float drop = 0;  // It is aimed so far below the target's middle.
};

// What flies is launched from nearby, as the hand does not lead the target.
constexpr Shot kShots[] = {{"crowbar", 46},
                           {"9mmhandgun"},
                           {"357"},
                           {"9mmAR"},
                           {"shotgun"},
                           {"crossbow", 70},
                           {"rpg", 50},
                           {"gauss"},
                           {"egon", 150, 0.2f},
                           {"hornetgun", 50},
                           {"handgrenade", 100, 0.02f, 80},
                           {"satchel", 100},
                           {"tripmine", 460},
                           {"snark", 55}};

class GuestsWeapons : public Party {
protected:
    // The hands' stall, with other entities.
    void writeGallery() const {
        Bytes map = readFile(sourceFolder() / "tests/lambdavr/game/avatar/hands/stall.bsp", 1 << 20);
        std::string text = kGallery;
        for (const goldsrc::MapEntity& entity : goldsrc::parseBsp(map, "stall").entities) {
            if (entity.value("targetname") == "crate")
                text.replace(text.find("CRATE"), 5, entity.value("model"));
        }
        const uint32_t lump[] = {static_cast<uint32_t>(map.size()), static_cast<uint32_t>(text.size())};
        std::ranges::copy(std::as_bytes(std::span(lump)), map.begin() + sizeof(uint32_t));
        map.insert(map.end(), asBytes(text).begin(), asBytes(text).end());
        writeFile(Path(sources.home) / sources.game / "maps/gallery.bsp", map);
    }

    // The test content has no pistol. Half-Life's flashes by an event in its fourth and fifth sequences.
    void writePistol() const {
        goldsrc::StudioModel pistol = goldsrc::boxModel({Vec3(-1), {8, 1, 1}}, goldsrc::chequeredImage());
        pistol.attachments = {{0, {8, 0, 0}}};
        pistol.sequences.resize(3);
        pistol.sequences.resize(5, {.framesPerSecond = 30, .frameCount = 9, .events = {{0, 5001, "11"}}});
        const Path game = Path(sources.home) / sources.game;
        writeFile(game / "models/v_9mmhandgun.mdl", goldsrc::writeStudioModel(pistol));
        create_directories(game / "sound/weapons");
        for (const char* name : {"pl_gun3", "hks1", "hks2"})
            copy(buildFolder() / "share/framelight/range/sound/shot.wav",
                 (game / "sound/weapons" / name).concat(".wav"));
    }

    void startInGallery() {
        writeGallery();
        writePistol();
        startCoop("gallery");
        guest_ = &join("Alyx", kBadLine);
    }

    // On a fresh level.
    void arm(const Shot& shot) {
        host().command("sk_zombie_health1 5000");
        for (const char* weapon : {"gauss", "rpg", "hand_grenade", "satchel"})
            host().command(fl::format("sk_plr_{}1 100", weapon));
        host().command("sk_plr_tripmine1 400");  // Its blast must reach from the wall.
        host().order({link::Order::Kind::NewGame, "gallery"});
        host().command("notarget");
        play(1);
        guest_->command(fl::format("god; notarget; setpos 0 {} 37 90; give item_suit; give weapon_{}",
                                   -shot.distance, shot.weapon));
        play(2);
    }

    void pull(input::Button trigger, double seconds, const std::function<bool()>& each) {
        guest_->input.buttons.hold(trigger);
        play(seconds, each);
        guest_->input.buttons = {};
    }

    Vec3 targetAsSeen() const {
        const link::Report::Entity* target = guest_->find("monster_zombie");
        return target != nullptr ? target->bounds.centre() : Vec3(1000);
    }

    void aimAt(Vec3 point) const {
        const scene::Rig& rig = guest_->frame().rig;
        input::Hand& hand = guest_->input.hands[input::Right];
        const Vec3 angles = world::anglesOf(point - rig.toMap(*hand.grip).position) * Vec3(-1, 1, 1);
        hand.aim->orientation = glm::conjugate(scene::stageToMap(rig.yawDegrees)) *
                                world::orientationOf(angles) * scene::stageToMap(0);
    }

    // With one shot, as the target passes.
    bool hits(const Shot& shot) {
        arm(shot);
        const float health = host().find("monster_zombie")->health;
        const auto isHurt = [&] { return host().find("monster_zombie")->health < health; };
        const auto follow = [&] { return aimAt(targetAsSeen() - Vec3(0, 0, shot.drop)), false; };
        const auto awaitPassing = [&] {
            play(6, [&] { return follow() || std::abs(targetAsSeen().x) > 60; });
            EXPECT_TRUE(play(6, [&] { return follow() || std::abs(targetAsSeen().x) < 6; }));
        };
        const std::string_view weapon = shot.weapon;
        if (weapon == "tripmine") {
            aimAt({0, -1000, 40});  // On the wall behind, so that its beam crosses the target's way.
            pull(input::Button::RightTrigger, shot.heldSeconds, {});
            play(0.3);
            guest_->command("setpos 300 -460 37");
            return play(8, isHurt);
        }
        awaitPassing();
        EXPECT_GT(std::abs(host().find("monster_zombie")->origin.x - targetAsSeen().x), 16) << "the lag";
        pull(input::Button::RightTrigger, shot.heldSeconds, follow);
        if (weapon == "satchel") {
            play(2);
            awaitPassing();
            pull(input::Button::LeftTrigger, 0.3, follow);
        }
        return play(6, isHurt);
    }

    // Counts what begins in the guest's last frame.
    struct Noticed {
        int sounds = 0;
        int pulses = 0;
        int flashes = 0;

        bool operator==(const Noticed&) const = default;
        // NOLINTNEXTLINE(readability-identifier-naming): GoogleTest's name.
        friend void PrintTo(const Noticed& noticed, std::ostream* out) {
            *out << noticed.sounds << " sounds, " << noticed.pulses << " pulses, " << noticed.flashes
                 << " flashes";
        }
    };

    void notice(std::string_view sound, Noticed& noticed) {
        const link::GameFrame& frame = guest_->frame();
        for (const audio::Voice& voice : frame.sound->voices)
            noticed.sounds += voice.sound.name == sound && heard_.insert(voice.id).second ? 1 : 0;
        noticed.pulses += std::ranges::count(frame.pulses, input::Right, &input::Pulse::side) != 0 ? 1 : 0;
        const bool flashes =
            std::ranges::any_of(frame.scene->sprites, [&](const scene::SpriteInstance& sprite) {
                return glm::distance(sprite.origin, frame.grips[input::Right]->position) < 32;
            });
        noticed.flashes += flashes && !flashed_ ? 1 : 0;
        flashed_ = flashes;
    }

    void expectAtOnceAndOnce(std::string_view sound) {
        for (int shot = 0; shot < 6; ++shot) {
            Noticed noticed;
            const auto watch = [&] { return notice(sound, noticed), false; };
            pull(input::Button::RightTrigger, frameSeconds / 2, watch);
            EXPECT_EQ(noticed, (Noticed{1, 1, 1})) << "in the frame of the trigger";
            play(0.6, watch);
            EXPECT_EQ(noticed, (Noticed{1, 1, 1})) << "once the host has answered";
        }
    }

    Machine* guest_ = nullptr;
    std::set<uint64_t> heard_;
    bool flashed_ = false;
};

TEST_F(GuestsWeapons, AllFourteenHitAMovingTargetThatTheHandWasOn) {
    useHalfLife();
    if (IsSkipped()) return;
    startInGallery();
    for (const Shot& shot : kShots) EXPECT_TRUE(hits(shot)) << shot.weapon;
}

TEST_F(GuestsWeapons, HalfLifesFlashSoundAndPulseComeWithTheTriggerAndOnce) {
    useHalfLife();
    if (IsSkipped()) return;
    startInGallery();
    arm({"9mmhandgun", 300});
    expectAtOnceAndOnce("weapons/pl_gun3.wav");

    // A held trigger empties the magazine.
    Noticed noticed;
    pull(input::Button::RightTrigger, 4, [&] { return notice("weapons/pl_gun3.wav", noticed), false; });
    EXPECT_EQ(noticed, (Noticed{11, 11, 11}));
}

TEST_F(GuestsWeapons, RangesDoToo) {
    useRange();
    startDeathmatch("range");
    guest_ = &join("Alyx", kBadLine);
    play(1);
    expectAtOnceAndOnce("shot.wav");

    Noticed noticed;
    pull(input::Button::RightTrigger, 1.2, [&] { return notice("shot.wav", noticed), false; });
    EXPECT_EQ(noticed, (Noticed{2, 2, 2}));
}

TEST_F(GuestsWeapons, NoShotOfABurstGoesUnheard) {
    useHalfLife();
    if (IsSkipped()) return;
    startInGallery();
    for (const double hertz : {72, 90, 120, 72, 90, 120}) {
        frameSeconds = 1 / hertz;
        arm({"9mmAR", 300});
        guest_->command("give ammo_9mmAR");
        play(0.3);
        pull(input::Button::Y, 0.1, {});
        play(2.5);
        Noticed noticed;
        pull(input::Button::RightTrigger, 6, [&] {
            for (const char* sound : {"weapons/hks1.wav", "weapons/hks2.wav"}) notice(sound, noticed);
            return false;
        });
        EXPECT_EQ(noticed.sounds, 50) << hertz;
    }
}

}  // namespace
}  // namespace fl::test
