// Fitting weapons to the fist from their models, and the profiles that override that.
#include <algorithm>
#include <bit>

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "goldsrc/formats/studio_writer.h"
#include "lambdavr/game/avatar/hands/fit.h"
#include "support/places.h"

namespace fl::hands {
namespace {

class Maker {
public:
    Maker(const char* root, Vec3 place) { bone(root, -1, place); }

    int bone(const char* name, int parent, Vec3 place, float yawRadians = 0) {
        model_.bones.push_back({name, parent, {place.x, place.y, place.z, 0, 0, yawRadians}});
        return static_cast<int>(model_.bones.size()) - 1;
    }

    // Four of two joints each, round a point 3 units ahead of the hand.
    std::vector<int> fingers(int hand) {
        std::vector<int> tips;
        for (const float z : {-1.5f, -0.5f, 0.5f, 1.5f})
            tips.push_back(bone("b", bone("b", hand, {3, -1, z}), {0, 2, 0}));
        return tips;
    }

    void mesh(const char* texture, const std::vector<int>& bones, const Box& box = Box{}.grownBy(0.5f)) {
        goldsrc::StudioMesh& mesh = meshes_.emplace_back();
        mesh.skinSlot = static_cast<int>(model_.textures.size());
        model_.skins[0].push_back(mesh.skinSlot);
        model_.textures.push_back({.name = texture, .image = goldsrc::chequeredImage()});
        for (const int owner : bones) addBox(mesh, box, owner, {});
    }

    void attach(int owner, Vec3 place) { model_.attachments.push_back({owner, place}); }

    goldsrc::ModelPtr finish() {
        model_.bodyParts = {{.variants = {{.meshes = meshes_}}}};
        auto studio = std::make_unique<goldsrc::StudioModel>(
            goldsrc::parseStudioModel(writeStudioModel(model_), "made", {}));
        return std::make_shared<goldsrc::Model>(goldsrc::Model{.studio = std::move(studio)});
    }

private:
    goldsrc::StudioModel model_{.sequences = {{.name = "idle"}}, .skins = {{}}};
    std::vector<goldsrc::StudioMesh> meshes_;
};

constexpr Box kBarrel{{2, -0.5f, 1}, {14, 0.5f, 3}};

goldsrc::ModelPtr thirdPersonGun() {
    Maker maker("Bip01 R Hand", {10, -8, 20});
    maker.mesh("gun", {0}, kBarrel);
    return maker.finish();
}

#define EXPECT_CLOSE(actual, expected) EXPECT_LT(glm::distance(actual, expected), 0.05f)

TEST(Fit, AGunBoundToTheHandsOwnBoneIsToldFromTheGlove) {
    Maker maker("Bip01 R Arm2", {2, -6, -8});
    const int hand = maker.bone("Bip01 R Hand", 0, {11, 0, 0});
    const int otherHand = maker.bone("Bip01 L Hand", -1, {22, -5, -8});
    maker.mesh("handle.bmp", {hand}, kBarrel);
    maker.mesh("rubber.bmp", maker.fingers(hand));
    maker.mesh("rubber.bmp", maker.fingers(otherHand));
    maker.mesh("GLOVED_sleeve.bmp", {0, hand});
    maker.mesh("rubbergloveCHROME.bmp", {maker.bone("bow", hand, {12, 0, 2})});
    maker.mesh("spare_clip.bmp", {maker.bone("clip", -1, {-10, 10, -30})});
    maker.attach(hand, {14, 0, 2});
    const goldsrc::ModelPtr model = maker.finish();

    const Fit fit = fitOf(*model, thirdPersonGun(), {});
    EXPECT_FALSE(fit.thirdPerson);
    EXPECT_EQ(fit.hiddenMeshes, 0b101110u);
    EXPECT_EQ(fit.pinnedBone, hand);
    EXPECT_CLOSE(fit.pin.position, Vec3(-3, 0, 0));
    EXPECT_CLOSE(fit.muzzle, Vec3(11, 0, 2));

    const Fit overridden =
        fitOf(*model, nullptr, {.grip = {0, 0, 1, 90, 0, 0}, .hiddenTextures = {{"GLOVED_*"}}});
    EXPECT_EQ(overridden.hiddenMeshes, 0b1000u);
    EXPECT_CLOSE(overridden.pin.position, Vec3(0, 0, -2));
}

TEST(Fit, ArmsInOneMeshWithTheirGunYieldToTheThirdPersonModel) {
    Maker maker("a", {14, -6, -8});
    std::vector<int> bones = maker.fingers(0);
    bones.insert(bones.end(), 3, maker.bone("c", -1, {18, -6, -6}));
    maker.mesh("all.bmp", bones);
    const goldsrc::ModelPtr model = maker.finish();

    const Fit fit = fitOf(*model, thirdPersonGun(), {});
    EXPECT_TRUE(fit.thirdPerson);
    EXPECT_CLOSE(fit.muzzle, Vec3(12, 0, 0));
    EXPECT_EQ(fitOf(*model, nullptr, {}).hiddenMeshes, 0u);
}

TEST(Fit, AGunThatIsModelledAskewIsLaidAlongTheAim) {
    Maker maker("fist", {14, -6, -8});
    const int gun = maker.bone("gun", 0, {}, 0.2f);
    maker.mesh("gun.bmp", {gun}, kBarrel);
    EXPECT_CLOSE(fitOf(*maker.finish(), nullptr, {}).muzzle, Vec3(14, 0, 2));
}

TEST(Fit, AHandWithoutBonesOfItsOwnIsFoundByItsSkin) {
    Maker maker("a", {14, -6, -8});
    const int pumpHand = maker.bone("c", 0, {9, 0, 0});
    maker.mesh("gun.bmp", {0}, kBarrel);
    maker.mesh("hands.bmp", maker.fingers(pumpHand));
    maker.mesh("hands.bmp", {0, 0}, {{2, -1, -2}, {4, 1, 0}});
    maker.attach(0, {30, 0, 2});
    EXPECT_CLOSE(fitOf(*maker.finish(), nullptr, {}).muzzle, Vec3(11.5f, 0, 3));
}

TEST(Fit, AModelMadeForAControllerKeepsItsOrigin) {
    Maker maker("gun", {-3, 0, -2});
    maker.mesh("gun.bmp", {0}, kBarrel);
    const Fit fit = fitOf(*maker.finish(), thirdPersonGun(), {});
    EXPECT_FALSE(fit.thirdPerson);
    EXPECT_CLOSE(fit.muzzle, Vec3(11, 0, 0));
}

TEST(Fit, OtherAuthorsGunsWithNamelessBonesLoseTheirArms) {
    FL_SKIP_WITHOUT_TEST_DATA();
    const goldsrc::FileSystem files(test::goldsrcContentFolder(), test::outputFolder(), "valve");
    goldsrc::ModelCache models(files);
    for (const char* name : {"models/v_9mmhandgun.mdl", "models/v_9mmar.mdl", "models/v_shotgun.mdl"}) {
        const Fit fit = fitOf(*models.load(name), nullptr, {});
        EXPECT_EQ(std::popcount(fit.hiddenMeshes), 2) << name;
        EXPECT_GT(fit.muzzle.x, 4) << name;
        EXPECT_LT(std::abs(fit.muzzle.y), 2.5f) << name;
    }
}

TEST(Profiles, AFileAsPeopleSaveItOverridesOnlyWhatItNames) {
    Profiles profiles;
    EXPECT_EQ(profiles.read("\xEF\xBB\xBF[ Models\\V_Crossbow.MDL ]\r\n\tMuzzle=1  +2\t-3.5 ; mine\r\n"
                            "hide = \"a b.bmp, c*\"\xC2\xA0\r\n[Game VALVE]\r\nwhoosh = mine.wav"),
              std::vector<std::string>());
    const WeaponProfile crossbow = profiles.weapon("v_crossbow");
    EXPECT_EQ(crossbow.muzzle, Vec3(1, 2, -3.5f));
    EXPECT_EQ(crossbow.hiddenTextures, (std::vector<std::string>{"a b.bmp", "c*"}));
    EXPECT_TRUE(crossbow.scope);
    EXPECT_EQ(profiles.game("valve").whoosh, "mine.wav");
    EXPECT_EQ(profiles.game("range").whoosh, "swing.wav");
    EXPECT_EQ(profiles.game("unheard_of").whoosh, profiles.game("gearbox").whoosh);
    EXPECT_EQ(profiles.weapon("v_combatknife").action, Action::Swing);
}

TEST(Profiles, ABadLineIsNamedAndLeftOut) {
    for (const char* line : {"hum = 0,5", "hum = nan", "hum = 2", "hum", "humm = 1", "muzzle = 1 2",
                             "muzzle = 1 2 3 4", "action = wave", "usable = func_button", "[v_rpg"}) {
        Profiles profiles;
        const std::vector<std::string> faults =
            profiles.read(fl::format("[v_egon]\n{}\n[v_rpg]\nhum = 1\n", line));
        ASSERT_EQ(faults.size(), 1u) << line;
        EXPECT_TRUE(faults[0].starts_with("line 2: ")) << faults[0];
        EXPECT_EQ(profiles.weapon("v_egon").hum, 0.5f);
        EXPECT_EQ(profiles.weapon("v_rpg").hum, 1);
    }
}

TEST(Profiles, AnEndlessHeadingIsLeftOutWithWhatIsUnderIt) {
    Profiles profiles;
    EXPECT_EQ(profiles.read("[v_egon, " + std::string(2048, 'a') + "]\nhum = 1").size(), 2u);
    EXPECT_EQ(profiles.weapon("v_egon").hum, 0.5f);
}

TEST(Profiles, SavingAgainDoesNotGrowTheFile) {
    Profiles profiles;
    profiles.set("v_rpg", "hum", "1");
    profiles.set("v_egon", "hum", "0");
    EXPECT_THROW(profiles.set("v_egon", "hum", "0\n[game valve]"), Error);
    const std::string saved = profiles.withChanges("[v_*]\nhum = 0.2");
    EXPECT_EQ(saved, "[v_*]\nhum = 0.2\n\n[v_rpg]\nhum = 1\n\n[v_egon]\nhum = 0\n");
    EXPECT_EQ(profiles.withChanges(saved), saved);
}

}  // namespace
}  // namespace fl::hands
