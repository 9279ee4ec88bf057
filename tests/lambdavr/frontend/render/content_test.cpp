// Real maps and models. The pictures stay in each test's output folder.
#include <algorithm>

#include "core/base/log.h"
#include "lambdavr/frontend/render/props/still_level.h"
#include "lambdavr/frontend/render/stereo_check/disparity.h"
#include "pixels.h"
#include "support/places.h"

namespace fl::test {
namespace {

struct Spot {
    const char* map;
    Vec3 head;
};

constexpr std::array<Spot, 4> kSpots{
    {{"c0a2", {32, 272, 40}}, {"c0a2", {1536, 864, 40}}, {"c0a3", {8, -576, 24}}, {"c1a0", {184, 688, -12}}}};

class Content : public testing::Test {
protected:
    void SetUp() override {
        FL_SKIP_WITHOUT_TEST_DATA();
        folder_ = outputFolder();
    }

    StillLevel load(std::string_view map) const { return {goldsrcContentFolder(), folder_, "valve", map}; }

    void save(const std::string& name, std::span<const Image> pictures) const {
        writePng(folder_ / (name + ".png"), sideBySide(pictures));
    }

    Path folder_;
};

double shareThatDiffers(const Image& a, const Image& b) {
    size_t count = 0;
    for (size_t pixel = 0; pixel < a.pixels.size(); ++pixel)
        count += a.pixels[pixel] == b.pixels[pixel] ? 0 : 1;
    return static_cast<double>(count) / static_cast<double>(a.pixels.size());
}

TEST(Culling, AModelOutsideTheMapShowsThroughTheSkyButNotThroughAWall) {
    const Path data = outputFolder();
    const auto showsThrough = [&](std::string_view texture) {
        std::string map(
            asText(readFile(sourceFolder() / "tests/lambdavr/game/server/maps/movers.bsp", 1 << 24)));
        map.replace(map.find(std::string("wall\0", 5)), texture.size(), texture);
        writeFile(data / "valve/maps/hall.bsp", asBytes(map));
        StillLevel level(data, data, "valve", "hall");
        const Vec3 head(1480, 600, 64);  // The wall is at 1536.
        Camera camera(smallEyes());
        const Image bare = camera.shoot(*level.sceneFrom(head), frameEyes(head)).pictures[0];
        level.add("models/absent.mdl", {1600, 600, 64});
        return shareThatDiffers(bare, camera.shoot(*level.sceneFrom(head), frameEyes(head)).pictures[0]) > 0;
    };
    EXPECT_TRUE(showsThrough("sky1"));
    EXPECT_FALSE(showsThrough("wall"));
}

TEST_F(Content, CullingSavesWorkAndNeverChangesThePicture) {
    const auto tour = [&](bool cull) {
        render::RendererOptions options = smallEyes(128);
        options.cull = cull;
        Camera camera(options);
        std::vector<Camera::Shot> shots;
        for (const Spot& spot : kSpots) {
            StillLevel level = load(spot.map);
            level.add("models/mannequin.mdl", spot.head + Vec3(30, 36, -64));
            for (const Vec3& angles : {Vec3(0), Vec3(20, 100, 30), Vec3(-30, 230, -60)}) {
                shots.push_back(camera.shoot(*level.sceneFrom(spot.head), frameEyes(spot.head, angles)));
            }
        }
        return shots;
    };
    const std::vector<Camera::Shot> culled = tour(true);
    const std::vector<Camera::Shot> whole = tour(false);
    for (size_t shot = 0; shot < culled.size(); ++shot) {
        EXPECT_LT(culled[shot].stats.triangles, whole[shot].stats.triangles * 3 / 4) << shot;
        for (size_t view = 0; view < 2; ++view) {
            // Faces in one plane can tie, and rays slip through cracks between others.
            EXPECT_LT(shareThatDiffers(culled[shot].pictures[view], whole[shot].pictures[view]), 0.0005)
                << shot;
        }
    }
}

TEST_F(Content, DisparityAgreesWithTracedDepthWithinAPixel) {
    constexpr int kSide = 512;
    render::RendererOptions options = smallEyes(kSide);
    options.samples = VK_SAMPLE_COUNT_4_BIT;
    Camera camera(options);
    size_t probeCount = 0;
    size_t matched = 0;
    for (const Spot& spot : kSpots) {
        StillLevel level = load(spot.map);
        const auto scene = level.sceneFrom(spot.head);
        for (const Vec3& angles : {Vec3(0), Vec3(10, 140, 25)}) {
            const Eyes eyes = frameEyes(spot.head, angles);
            const std::vector<Image> pair = camera.shoot(*scene, eyes).pictures;
            const std::string name = fl::format("{}-{}-roll{}", spot.map, spot.head.x, angles.z);
            save(name, pair);

            const std::vector<render::Probe> probes =
                render::traceProbes(*scene, eyes[0], eyes[1], IVec2(kSide));
            const Agreement agreement = measureDisparity(pair[0], pair[1], probes);
            logInfo("{}: {} of {} probes matched, the worst by {:.2f} pixels", name, agreement.matched,
                    probes.size(), agreement.worstPixels);
            EXPECT_GE(agreement.matched, 20) << name;  // Some of these views are half dark.
            EXPECT_LT(agreement.worstPixels, 1) << name;
            probeCount += probes.size();
            matched += agreement.matched;
        }
    }
    EXPECT_GT(matched, probeCount / 2);
}

TEST_F(Content, MapsFromOtherCompilersAreLit) {
    render::RendererOptions options = smallEyes(320);
    options.views = 1;
    Camera camera(options);
    for (const char* map : {"Corner", "Hangar", "lexi_house", "wahnsinn", "weapon_test"}) {
        StillLevel level = load(map);
        std::vector<Image> pictures;
        for (const float yaw : {0.0f, 90.0f, 180.0f, 270.0f}) {
            pictures.push_back(
                camera.shoot(*level.sceneFrom(level.start()), frameEyes(level.start(), {0, yaw, 0}))
                    .pictures[0]);
        }
        save(map, pictures);
        const Image all = sideBySide(pictures);
        EXPECT_GT(shareThatDiffers(all, Image(all.width, all.height, {0, 0, 0, 255})), 0.9) << map;
    }
}

TEST_F(Content, EveryKindOfModelShows) {
    render::RendererOptions options = smallEyes(256);
    options.views = 1;
    Camera camera(options);
    StillLevel level = load("zoo_items");
    std::vector<Image> pictures;
    for (const char* name :
         {"mannequin", "v_9mmAR", "v_shotgun", "assimp/alpha_test", "assimp/chrome_sphere", "assimp/man"}) {
        level.snapshot().entities.clear();
        level.add(fl::format("models/{}.mdl", name), level.start(), {0, 150, 0});
        scene::Scene scene = *level.sceneFrom(level.start());
        const Box bounds = scene.studioModels.at(0).bounds;
        const Eyes eyes = frameEyes(bounds.centre() - Vec3(glm::length(bounds.size()) * 0.5f, 0, 0));
        pictures.push_back(camera.shoot(scene, eyes).pictures[0]);
        scene.studioModels.clear();
        EXPECT_GT(shareThatDiffers(pictures.back(), camera.shoot(scene, eyes).pictures[0]), 0.005) << name;
    }
    save("models", pictures);
}

// The built-in game needs no outside content.
TEST(RangePictures, HaveNoHolesAndTheRightDisparity) {
    constexpr int kSide = 512;
    const Path folder = outputFolder();
    StillLevel level(buildFolder() / "share/framelight", folder, "range", "range");
    const auto scene = level.sceneFrom(level.start());
    render::RendererOptions options = smallEyes(kSide);
    options.samples = VK_SAMPLE_COUNT_4_BIT;
    Camera camera(options);
    for (const Vec3& angles : {Vec3(0), Vec3(10, 90, -25), Vec3(-40, 200, 0)}) {
        const Eyes eyes = frameEyes(level.start(), angles);
        const std::vector<Image> pair = camera.shoot(*scene, eyes).pictures;
        writePng(folder / fl::format("yaw{}.png", angles.y), sideBySide(pair));
        for (const Image& picture : pair)
            EXPECT_EQ(std::ranges::count(picture.pixels, Rgba8{0, 0, 0, 255}), 0);

        const std::vector<render::Probe> probes = render::traceProbes(*scene, eyes[0], eyes[1], IVec2(kSide));
        const Agreement agreement = measureDisparity(pair[0], pair[1], probes);
        logInfo("{} of {} probes matched, the worst by {:.2f} pixels", agreement.matched, probes.size(),
                agreement.worstPixels);
        EXPECT_GT(agreement.matched, probes.size() / 2) << angles.y;
        EXPECT_LT(agreement.worstPixels, 1) << angles.y;
    }
}

TEST(RangePictures, WavesMoveWaterAndNothingElse) {
    const Path folder = outputFolder();
    StillLevel level(buildFolder() / "share/framelight", folder, "range", "range");
    constexpr Vec3 kHead{0, 100, 40};
    scene::Scene scene = *level.sceneFrom(kHead);
    render::RendererOptions options = smallEyes(256);
    options.views = 1;
    Camera camera(options);
    std::vector<Image> pictures;
    for (const float height : {0.0f, 0.5f}) {
        scene.worldMotion.waveHeight = height;
        pictures.push_back(camera.shoot(scene, frameEyes(kHead, {45, 30, 0})).pictures[0]);
    }
    writePng(folder / "calm-and-rough.png", sideBySide(pictures));
    EXPECT_GT(shareThatDiffers(pictures[0], pictures[1]), 0.002);
    EXPECT_LT(shareThatDiffers(pictures[0], pictures[1]), 0.2);
}

}  // namespace
}  // namespace fl::test
