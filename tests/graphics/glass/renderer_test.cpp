// The renderer from frame to frame. tests/glassd checks what a single frame looks like.
#include "graphics/glass/renderer.h"

#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "graphics/glass/live_glass.h"
#include "graphics/gpu/transfer.h"

namespace fl::glass {
namespace {

Surface randomSurface(unsigned seed, int plates, int slabs) {
    std::mt19937 random(seed);
    const auto upTo = [&](int most) { return static_cast<float>(1 + random() % most); };
    const auto shape = [&] {
        return RoundRect{{upTo(560), upTo(280)}, {upTo(80), upTo(80)}, upTo(50) - 1}.withFittingRadius();
    };
    const auto material = [&] { return static_cast<Material>(random() % 6); };
    Surface surface{
        .size = {640, 360}, .shapes = {shape(), shape(), {{100, 0}, {400, 300}, 40}}, .reservesAtlas = true};
    for (int index = 0; index < plates; ++index) {
        surface.plates.push_back(
            {.id = std::to_string(index), .shape = shape(), .material = material(), .fill = dimFill()});
    }
    for (int index = 0; index < slabs; ++index) {
        surface.slabs.push_back(
            {.id = std::to_string(index), .shape = shape(), .depthMetres = 0.015f, .material = material()});
        if (index % 8 == 0) surface.slabs.back().hole = Hole{.fill = {1, 0, 0, 1}};
    }
    return surface;
}

Picture pictureOf(const Surface& surface, float scale) {
    LiveGlass liveGlass({.scale = scale});
    liveGlass.apply({.surfaces = {surface}}, {});
    return liveGlass.picture(liveGlass.surfaces().front(), 0);
}

Viewpoint ahead() {
    constexpr float kStep = kDefaultMetresPerPx;
    return {{{-0.16f, 0.09f, -1.4f}, {kStep, 0, 0}, {0, -kStep, 0}}, {Vec3(-0.03f, 0, 0), Vec3(0.03f, 0, 0)}};
}

class Drawing : public testing::Test {
protected:
    struct Target {
        gpu::Texture texture;
        Canvas canvas;
        gpu::Use use = gpu::Use::None;
    };

    Target targetFor(const Picture& picture) const {
        const glm::uvec2 size(picture.layout.bufferSize());
        gpu::Texture texture(
            device_, {.format = kOutputFormat,
                      .size = {size.x, size.y},
                      .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
        Canvas canvas(texture.view(), {size.x, size.y});
        return {std::move(texture), std::move(canvas)};
    }

    Image draw(const Picture& picture, Target& target) const {
        gpu::runNow(device_, [&](VkCommandBuffer commands) {
            const gpu::Use previous = std::exchange(target.use, gpu::Use::ColourTarget);
            gpu::transition(commands, target.texture, previous, target.use);
            renderer_.draw(commands, room_, std::array{Job{picture, ahead(), target.canvas}});
        });
        return gpu::download(device_, target.texture, target.canvas.size(), target.use);
    }

private:
    gpu::Texture chequeredMap() const {
        Image map(64, 32, {30, 60, 90, 255});
        for (size_t index = 0; index < map.pixels.size(); index += 3) map.pixels[index] = {220, 200, 90, 255};
        gpu::Uploader uploader(device_);
        gpu::Texture texture =
            uploader.texture({.format = VK_FORMAT_R8G8B8A8_SRGB, .size = {64, 32}, .mips = 7}, map.bytes());
        uploader.finish();
        return texture;
    }

    gpu::Device device_;
    Renderer renderer_{device_};
    gpu::Texture map_ = chequeredMap();
    Room room_{renderer_, map_.view(), 64, {}};
};

TEST_F(Drawing, AFrameOwesNothingToThoseBeforeIt) {
    const Picture sparse = pictureOf(randomSurface(1, 1, 1), 0.5f);
    const Picture crowded = pictureOf(randomSurface(2, 32, 64), 0.5f);
    Target target = targetFor(sparse);
    const Image first = draw(sparse, target);
    const Image cleared = draw(crowded, target);
    EXPECT_FALSE(cleared.pixels == first.pixels);
    EXPECT_TRUE(draw(crowded, target).pixels == cleared.pixels) << "drawn in place";

    // The patches' texture has grown since, which moves the filter's rounding.
    const Image again = draw(sparse, target);
    for (size_t index = 0; index < first.pixels.size(); ++index) {
        ASSERT_EQ(again.pixels[index].a, first.pixels[index].a);
        ASSERT_NEAR(again.pixels[index].g, first.pixels[index].g, 1);
    }

    const Image hidden = draw({.layout = sparse.layout}, target);
    EXPECT_TRUE(hidden.pixels == Image(hidden.width, hidden.height).pixels);
}

TEST_F(Drawing, GlassThatMovesLeavesNoTrace) {
    for (unsigned seed = 0; seed < 6; ++seed) {
        Surface surface = randomSurface(seed, 6, 9);
        surface.stereo = seed % 2 == 0;
        Target target = targetFor(pictureOf(surface, 0.5f));
        draw(pictureOf(surface, 0.5f), target);
        for (const float step : {0.7f, -9.0f, 40.0f}) {
            surface.shapes.back().corner += step;
            surface.shapes.back().size -= step;
            surface.plates[seed].shape.corner -= step;
            surface.slabs[seed].shape.corner.x += step;
            surface.slabs.pop_back();
            const Picture picture = pictureOf(surface, 0.5f);
            Target fresh = targetFor(picture);
            const Image moved = draw(picture, target);
            EXPECT_TRUE(
                std::ranges::equal(moved.pixels, draw(picture, fresh).pixels,
                                   [](Rgba8 a, Rgba8 b) { return a.a == b.a && std::abs(a.g - b.g) <= 1; }))
                << seed << ", " << step;
        }
    }
}

TEST_F(Drawing, CrowdedScenesAreWholeAtEveryScale) {
    for (const float scale : {0.25f, 1.5f}) {
        Surface surface = randomSurface(3, 32, 64);
        surface.stereo = scale < 1;
        const Picture picture = pictureOf(surface, scale);
        Target target = targetFor(picture);
        const Image image = draw(picture, target);

        for (const Rgba8 texel : image.pixels) ASSERT_LE(std::max({texel.r, texel.g, texel.b}), texel.a + 1);
        for (const Pane& slab : picture.slabs) {
            const TexelRect cell = picture.layout.cellIn(picture.layout.eyes - 1, slab.cell);
            if (slab.flat || std::min(cell.size.x, cell.size.y) < 3) continue;
            const Rgba8 middle = image.at(cell.corner.x + cell.size.x / 2, cell.corner.y + cell.size.y / 2);
            EXPECT_EQ(middle.a, 255);
            EXPECT_GT(middle.r + middle.g + middle.b, 30);
        }
        const IVec2 first(Vec2(140, 2) * scale + 1.0f);
        const IVec2 last(Vec2(460, 298) * scale - 1.0f);
        for (int y = first.y; y < last.y; ++y) {
            for (int x = first.x; x < last.x; ++x)
                ASSERT_EQ(image.at(x, y).a, 255) << "a crack at " << x << ", " << y;
        }
    }
}

TEST(Plan, TheWindowIsShadedAtUnderThreePercentOfItsTexels) {
    Plan plan;
    makePlan(pictureOf({.size = {1920, 1080}, .shapes = {{{}, {1920, 1080}, 81}}}, 0.75f), ahead(), {}, 0,
             plan);
    int samples = 0;
    for (const Draw& draw : plan.layers[0].draws) samples += draw.scissor.size.x * draw.scissor.size.y;
    EXPECT_GT(samples, 0);
    EXPECT_LT(samples, 1440 * 810 * 3 / 100);
    EXPECT_TRUE(plan.layers[1].draws.empty());
}

TEST(Plan, PatchesThatNoTextureCouldHoldAreRefused) {
    Surface surface{.size = {8192, 2000}, .stereo = true};
    for (size_t index = 0; index < kMaxCells; ++index)
        surface.slabs.push_back({.id = std::to_string(index), .shape = {{}, {30, 1000}}});
    Viewpoint viewpoint = ahead();
    Plan plan;
    makePlan(pictureOf(surface, 1), viewpoint, {}, 0, plan);
    viewpoint.metresPerPx = 1;
    EXPECT_THROW(makePlan(pictureOf(surface, 1), viewpoint, {}, 0, plan), Error);
}

}  // namespace
}  // namespace fl::glass
