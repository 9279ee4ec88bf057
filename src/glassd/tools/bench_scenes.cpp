#include "glassd/tools/bench_scenes.h"

#include <random>

#include "core/base/text.h"

namespace fl::glassd {
namespace {

using glass::Material;
using glass::RoundRect;
using glass::Surface;

constexpr IVec2 kWindowSize{1920, 1080};

Surface window(std::vector<RoundRect> shapes) {
    return {.name = "main", .size = kWindowSize, .shapes = std::move(shapes)};
}

glass::Plate& addPlate(Surface& surface, const RoundRect& shape, Material material = Material::Liquid) {
    return surface.plates.emplace_back(glass::Plate{.id = std::to_string(surface.plates.size()),
                                                    .shape = shape.withFittingRadius(),
                                                    .material = material});
}

glass::Slab& addSlab(Surface& surface, const RoundRect& shape, float millimetres,
                     Material material = Material::Liquid) {
    surface.reservesAtlas = true;
    return surface.slabs.emplace_back(glass::Slab{.id = std::to_string(surface.slabs.size()),
                                                  .shape = shape.withFittingRadius(),
                                                  .depthMetres = millimetres / 1000,
                                                  .material = material});
}

Surface cover() {
    return window({{{}, kWindowSize, 54}});
}

std::vector<Surface> material() {
    Surface main = cover();
    addSlab(main, {{36, 36}, {88, 88}, 44}, 5.5f);
    addSlab(main, {{150, 36}, {440, 88}, 44}, 5.5f);
    addSlab(main, {{120, 820}, {300, 96}, 48}, 5.5f);
    addSlab(main, {{1300, 190}, {520, 560}, 36}, 11, Material::Thick);
    addSlab(main, {{-128, 300}, {96, 420}, 48}, 9);
    addSlab(main, {{700, 1012}, {520, 96}, 48}, 9);
    return {main,
            {.name = "bar",
             .size = {1800, 160},
             .shapes = {{{40, 30}, {100, 100}, 50}, {{180, 30}, {1200, 100}, 50}},
             .material = Material::Liquid}};
}

Surface home() {
    Surface main = window({});
    for (const IVec2& row : {IVec2(168, 4), IVec2(450, 5), IVec2(732, 4)}) {
        for (int disc = 0; disc < row.y; ++disc)
            addPlate(main, {Vec2(1038 - 168 * row.y + 336 * disc, row.x), Vec2(180), 90});
    }
    for (int disc = 0; disc < 3; ++disc) addPlate(main, {Vec2(1503 + 120 * disc, 30), Vec2(90), 45});
    addPlate(main, {{120, 930}, {450, 126}, 45}, Material::Thick).fill = {0, 0, 0, 0.14f};
    addPlate(main, {{840, 654}, {240, 90}, 45}).tint = {0.2f, 0.55f, 1, 0.45f};
    addPlate(main, {{1590, 900}, {300, 150}, 36}, Material::Dim).fill = glass::dimFill();
    addSlab(main, main.plates[6].shape, 15);
    return main;
}

Surface library() {
    Surface main = window({{{}, {1920, 984}, 81}});
    addPlate(main, {{300, 942}, {1320, 126}, 63});
    addSlab(main, {{570, 225}, {360, 540}, 30}, 15);
    addSlab(main, {{825, 240}, {90, 90}, 45}, 15);
    addSlab(main, {{1560, 165}, {270, 105}, 52}, 10).tint = {0, 0.57f, 1, 0.7f};
    return main;
}

Surface controlCentre() {
    Surface main = window({});
    for (int tile = 0; tile < 3; ++tile)
        addPlate(main, {Vec2(60 + 615 * tile, 144), {570, 792}, 66}, Material::Panel);
    addPlate(main, {{915, 960}, {90, 90}, 45});
    return main;
}

Surface keyboard() {
    return {.name = "keyboard",
            .size = {1281, 429},
            .shapes = {{{}, {1281, 429}, 45}},
            .material = Material::Thick};
}

}  // namespace

std::vector<BenchScene> usualScenes() {
    return {{"cover", {cover()}},     {"material", material()},   {"home", {home()}},
            {"library", {library()}}, {"ccm", {controlCentre()}}, {"keyboard", {library(), keyboard()}}};
}

BenchScene randomScene(int plates, int slabs) {
    std::mt19937 random(plates);
    const auto upTo = [&](int most) { return static_cast<int>(random() % most); };
    const auto shapeUpTo = [&](IVec2 most) {
        const IVec2 size{60 + upTo(most.x - 60), 60 + upTo(most.y - 60)};
        const IVec2 corner{upTo(kWindowSize.x - size.x), upTo(kWindowSize.y - size.y)};
        return RoundRect{corner, size, static_cast<float>(12 + upTo(60))};
    };
    Surface main = plates + slabs > 1 ? cover() : window({});
    for (int plate = 0; plate < plates; ++plate) {
        const RoundRect shape = shapeUpTo({300, 240});
        addPlate(main, shape, static_cast<Material>(1 + upTo(4)));
    }
    for (int slab = 0; slab < slabs; ++slab) {
        const RoundRect shape = shapeUpTo({220, 150});
        addSlab(main, shape, static_cast<float>(5 + upTo(12)));
    }
    return {fl::format("{} + {}", plates, slabs), {main}};
}

}  // namespace fl::glassd
