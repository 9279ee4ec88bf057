// Fitting weapons to the fist from their models, and the profiles that override that.
#include <algorithm>
#include <functional>

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "core/base/process.h"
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
    std::vector<int> fingers(int hand, const char* name = "b") {
        std::vector<int> tips;
        for (const float z : {-1.5f, -0.5f, 0.5f, 1.5f})
            tips.push_back(bone(name, bone(name, hand, {3, -1, z}), {0, 2, 0}));
        return tips;
    }

    void mesh(const char* texture, const std::vector<int>& bones, const Box& box = Box{}.grownBy(0.5f)) {
        goldsrc::StudioMesh& mesh = meshes_.emplace_back();
        mesh.skinSlot = static_cast<int>(model_.textures.size());
        model_.skins[0].push_back(mesh.skinSlot);
        model_.textures.push_back({.name = texture,
                                   .chrome = std::string_view(texture).ends_with("CHROME.bmp"),
                                   .image = goldsrc::chequeredImage()});
        for (const int owner : bones) addBox(mesh, box, owner, {});
    }

    // Joins the last mesh's boxes into one piece.
    void stitch() {
        goldsrc::StudioMesh& mesh = meshes_.back();
        for (uint32_t box = kBoxVertices; box < mesh.vertices.size(); box += kBoxVertices)
            mesh.indices.insert(mesh.indices.end(), {box - kBoxVertices, box, box + 1});
    }

    void attach(int owner, Vec3 place) { model_.attachments.push_back({owner, place}); }

    goldsrc::ModelPtr finish() {
        model_.bodyParts = {{.variants = {{.meshes = meshes_}}}};
        auto studio = std::make_unique<goldsrc::StudioModel>(
            goldsrc::parseStudioModel(writeStudioModel(model_), "made", {}));
        return std::make_shared<goldsrc::Model>(goldsrc::Model{.studio = std::move(studio)});
    }

private:
    static constexpr uint32_t kBoxVertices = 24;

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

// Of the triangles that `counts`, in the model that is drawn.
float areaOf(const Fit& fit, bool trimmed, const std::function<bool(const Triangle&)>& counts) {
    const goldsrc::ModelPtr model = trimmed ? withoutTriangles(*fit.model, fit.hidden) : fit.model;
    world::Bones bones;
    std::ranges::copy(fit.bones, bones.begin());
    float area = 0;
    for (const Triangle& triangle : trianglesOf(*model->studio, bones))
        area += counts(triangle) ? triangle.area() : 0;
    return area;
}

float keptShare(const Fit& fit, const std::function<bool(const Triangle&)>& counts) {
    return areaOf(fit, true, counts) / areaOf(fit, false, counts);
}

// By the order in which they were made.
std::vector<float> keptOfMeshes(const Fit& fit) {
    std::vector<float> shares(fit.model->studio->textures.size());
    for (int texture = 0; float& share : shares) {
        share = keptShare(fit, [&](const Triangle& one) { return one.texture == texture; });
        ++texture;
    }
    return shares;
}

TEST(Fit, AGunBoundToTheHandsOwnBoneIsToldFromTheGlove) {
    Maker maker("Bip01 R Arm2", {2, -6, -8});
    const int hand = maker.bone("Bip01 R Hand", 0, {11, 0, 0});
    const int otherHand = maker.bone("Bip01 L Hand", -1, {22, -5, -8});
    maker.mesh("handle.bmp", {hand}, {{2, -0.5f, 0}, kBarrel.max});
    maker.mesh("rubber.bmp", maker.fingers(hand, "finger"));
    maker.stitch();
    maker.mesh("fingers.bmp", maker.fingers(otherHand));
    maker.mesh("GLOVED_sleeve.bmp", {0, hand});
    maker.mesh("rubbergloveCHROME.bmp", {maker.bone("bow", hand, {12, 0, 2})});
    maker.mesh("spare_clip.bmp", {maker.bone("clip", -1, {-10, 10, -30})});
    maker.attach(hand, {14, 0, 2});
    const goldsrc::ModelPtr model = maker.finish();

    const Fit fit = fitOf({model, thirdPersonGun()}, {});
    EXPECT_TRUE(fit.isView);
    EXPECT_EQ(keptOfMeshes(fit), (std::vector<float>{1, 0, 0, 0, 1, 0}));
    EXPECT_EQ(fit.pinnedBone, hand);
    EXPECT_CLOSE(fit.bones[hand].position, Vec3(-3, 0, 0));
    EXPECT_CLOSE(fit.muzzle, Vec3(11, 0, 2));

    const Fit overridden = fitOf({model}, {.grip = {0, 0, 1, 90, 0, 0}, .hiddenTextures = {{"GLOVED_*"}}});
    EXPECT_EQ(keptOfMeshes(overridden), (std::vector<float>{1, 1, 1, 0, 1, 1}));
    EXPECT_CLOSE(overridden.bones[hand].position, Vec3(0, 0, -2));
}

TEST(Fit, AWeaponWithLimbsOfItsOwnIsNoHand) {
    for (const char* texture : {"bow.bmp", "rubbergloveCHROME.bmp", "snark_skin.bmp"}) {
        Maker maker("Bip01 R Hand", {14, -6, -8});
        maker.mesh("glove.bmp", maker.fingers(0, "finger"));
        const int body = maker.bone("body", 0, {3, 0, 1});
        const std::vector<int> limbs = maker.fingers(body);
        maker.mesh(texture, limbs);
        maker.stitch();
        maker.mesh("tips.bmp", limbs);
        EXPECT_EQ(keptOfMeshes(fitOf({maker.finish()}, {})), (std::vector<float>{0, 1, 1})) << texture;
    }
}

TEST(Fit, ANamelessSleeveGoesButAGunOnTheForearmStays) {
    for (const auto& [bone, length, kept] :
         {std::tuple("R Forearm", 9.0f, 0.0f), {"R Forearm", 20, 1}, {"clip", 9, 1}}) {
        Maker maker(bone, {4, -6, -8});
        const int hand = maker.bone("b", 0, {10, 0, 0});
        maker.mesh("glove.bmp", maker.fingers(hand, "finger"));
        maker.mesh("remap1.bmp", {0}, {{0, -1, -1}, {length, 1, 1}});
        maker.mesh("gun.bmp", {hand}, kBarrel);
        EXPECT_EQ(keptOfMeshes(fitOf({maker.finish()}, {})), (std::vector<float>{0, kept, 1}));
    }
}

TEST(Fit, ArmsInOneMeshWithTheirGunAreCutOutByTriangle) {
    Maker maker("a", {14, -6, -8});
    std::vector<int> bones = maker.fingers(0, "finger");
    const int gun = maker.bone("c", -1, {18, -6, -7});
    bones.push_back(gun);
    maker.mesh("all.bmp", bones);
    maker.stitch();

    const Fit fit = fitOf({maker.finish(), thirdPersonGun()}, {});
    EXPECT_TRUE(fit.isView);
    EXPECT_EQ(keptShare(fit, [&](const Triangle& one) { return one.bones[2] == gun; }), 1);
    EXPECT_EQ(keptShare(fit, [&](const Triangle& one) { return one.bones[2] != gun; }), 0);
}

TEST(Fit, AGunThatCannotBeToldFromTheHandYieldsToAnotherModelOrKeepsItsArms) {
    Maker maker("hand", {14, -6, -8});
    std::vector<int> bones = maker.fingers(0, "finger");
    bones.push_back(0);
    maker.mesh("all.bmp", bones, kBarrel);
    maker.stitch();
    const goldsrc::ModelPtr model = maker.finish();

    // It lies on its side, with its barrel along -y and its handle along +x.
    Maker floor("gun", {});
    floor.mesh("barrel.bmp", {0}, {{0, -12, 0}, {2, 0, 1}});
    floor.mesh("handle.bmp", {0}, {{2, -4, 0}, {6, 0, 1}});
    const goldsrc::ModelPtr onFloor = floor.finish();

    const goldsrc::ModelPtr third = thirdPersonGun();
    EXPECT_EQ(fitOf({model, third, onFloor}, {}).model, third);
    const Fit lifted = fitOf({model, nullptr, onFloor}, {});
    EXPECT_EQ(lifted.model, onFloor);
    EXPECT_CLOSE(lifted.muzzle, Vec3(9, 0, 2.9f));
    EXPECT_EQ(keptOfMeshes(fitOf({model}, {})), std::vector<float>{1});
}

TEST(Fit, AWeaponBesideAnOpenHandIsBroughtIntoTheFist) {
    Maker maker("hand", {14, -6, -8});
    maker.mesh("glove.bmp", maker.fingers(0));
    maker.mesh("mine.bmp", {maker.bone("mine", 0, {3, 0, -6})});
    EXPECT_CLOSE(fitOf({maker.finish()}, {}).bones.back().position, Vec3(0, 0, -0.5f));
}

TEST(Glove, FingersStopAtWhatTheyHold) {
    const auto middleFingerRound = [](float radius) {
        Maker maker("handle", {});
        maker.mesh("handle.bmp", {0}, {{-radius, -0.6f, -3}, {radius, 2 * radius - 0.6f, 3}});
        return curlsRound(trianglesOf(*maker.finish()->studio, {}))[1];
    };
    EXPECT_LT(middleFingerRound(1.1f), middleFingerRound(0.5f) - 0.1f);
}

TEST(Fit, AGunThatIsModelledAskewIsLaidAlongTheAim) {
    Maker maker("fist", {14, -6, -8});
    const int gun = maker.bone("gun", 0, {}, 0.2f);
    maker.mesh("gun.bmp", {gun}, kBarrel);
    maker.mesh("handle.bmp", {gun});
    EXPECT_CLOSE(fitOf({maker.finish()}, {}).muzzle, Vec3(14, 0, 2));
}

TEST(Fit, AHandWithoutBonesOfItsOwnIsFoundByItsSkin) {
    Maker maker("a", {14, -6, -8});
    const int pumpHand = maker.bone("c", 0, {9, 0, 0});
    maker.mesh("gun.bmp", {0}, kBarrel);
    maker.mesh("handle.bmp", {0}, {{2.5f, -0.5f, -2}, {3.5f, 0.5f, 1}});
    maker.mesh("hands.bmp", maker.fingers(pumpHand));
    maker.mesh("hands.bmp", {0, 0}, {{2, -1, -2}, {4, 1, 0}});
    maker.attach(0, {30, 0, 2});
    EXPECT_CLOSE(fitOf({maker.finish()}, {}).muzzle, Vec3(11.5f, 0, 3));
}

TEST(Fit, AModelMadeForAControllerKeepsItsOrigin) {
    Maker maker("gun", {-3, 0, -2});
    maker.mesh("gun.bmp", {0}, kBarrel);
    const Fit fit = fitOf({maker.finish(), thirdPersonGun()}, {});
    EXPECT_TRUE(fit.isView);
    EXPECT_CLOSE(fit.muzzle, Vec3(11, 0, 0));
}

// Nuclide's have nameless bones, and its bat wears the arms' texture.
TEST(Fit, OtherAuthorsWeaponsKeepAllTheirAreaAndLoseTheirArms) {
    FL_SKIP_WITHOUT_TEST_DATA();
    constexpr int kFirstWeaponBone = 36;
    const goldsrc::FileSystem files(test::goldsrcContentFolder(), test::outputFolder(), "valve");
    goldsrc::ModelCache models(files);
    for (const std::string name : {"9mmhandgun", "9mmar", "shotgun", "crowbar"}) {
        const Fit fit = fitOf({models.load("models/v_" + name + ".mdl")}, {});
        EXPECT_FLOAT_EQ(keptShare(fit, [](const Triangle& one) { return one.bones[0] >= kFirstWeaponBone; }),
                        1)
            << name;
        EXPECT_EQ(keptShare(fit, [](const Triangle& one) { return one.bones[0] < kFirstWeaponBone; }), 0)
            << name;
        EXPECT_GT(fit.muzzle.x, 4) << name;
    }
}

// Model-labelled, from pictures of lad, raven-beta, The Apartment and Natural Selection.
bool wearsArmTexture(const goldsrc::StudioModel& model, const Triangle& triangle) {
    const std::string& name = model.textures[triangle.texture].name;
    const auto has = [&](const char* bone) {
        return std::ranges::count(model.bones, bone, &goldsrc::Bone::name) != 0;
    };
    if (server::fitsAny({"rubbergloveCHROME*"}, name.c_str())) return !has("Xbow biped R Hand");
    return server::fitsAny(
        {"gordon_*", "glove*", "hand.*", "skin.*", "fatigues.*", "barney_hand.*", "sleeve.*", "hands*"},
        name.c_str());
}

// A magazine or speed loader that waits far below the gun, or a shell.
bool isSpare(const std::string& weapon, const goldsrc::StudioModel& model, const Triangle& triangle) {
    constexpr float kFarUnits = 10;
    return server::fitsAny({"shell.*"}, model.textures[triangle.texture].name.c_str()) ||
           (server::fitsAny({"v_357", "v_9mmhandgun", "v_desert_eagle"}, weapon.c_str()) &&
            triangle.corners[0].z < -kFarUnits);
}

TEST(Fit, TheViewModelsOfModsKeepAllTheirWeaponsArea) {
    const Path folder = pathFromEnvironment("FRAMELIGHT_VIEW_MODELS");
    if (folder.empty()) GTEST_SKIP() << "needs mods: set FRAMELIGHT_VIEW_MODELS (docs/developers/avatar.md)";
    size_t count = 0;
    for (const auto& mod : std::filesystem::directory_iterator(folder)) {
        const goldsrc::FileSystem files(folder, test::outputFolder(), mod.path().filename().string());
        goldsrc::ModelCache models(files);
        for (const auto& file : std::filesystem::directory_iterator(mod.path() / "models")) {
            const std::string name = file.path().filename();
            if (!server::fitsAny({"v_*.mdl"}, name.c_str())) continue;
            const Fit fit = fitOf({models.load("models/" + name)}, {});
            const auto isWeapon = [&](const Triangle& one) {
                return one.usual && !wearsArmTexture(*fit.model->studio, one) &&
                       !isSpare(weaponNameOf(name), *fit.model->studio, one);
            };
            EXPECT_FLOAT_EQ(keptShare(fit, isWeapon), 1) << file.path();
            ++count;
        }
    }
    EXPECT_GT(count, 0u);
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
