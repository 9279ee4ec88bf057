// Textures, decals and sprites. Most textures are laid at two texels to the unit.
#include <algorithm>

#include "content.h"
#include "paint.h"

namespace fl::range {
namespace {

using goldsrc::Rgb8;

constexpr Rgb8 kChalk{196, 194, 184};
constexpr Rgb8 kSlate{140, 144, 148};
constexpr Rgb8 kSteel{100, 110, 124};
constexpr Rgb8 kCoal{44, 46, 50};
constexpr Rgb8 kTeal{44, 124, 134};
constexpr Rgb8 kOrange{226, 124, 36};
constexpr Rgb8 kYellow{226, 180, 48};

float worn(Vec2 at, float depth) {
    return 1 + depth * mottle(at);
}

Dab floorTiles(Vec2 at) {
    const Plate tile(at, {4, 4});
    return {0, tile.bevel(0.008f) * (1 + 0.1f * scatter(tile.index)) * worn(at, 0.24f)};
}

// Panels above a painted band that runs round the room at waist height.
Dab wallPanels(Vec2 at) {
    const Plate panel(at, {2, 3});
    const int ink = panel.index.y < 2 ? 0 : (at.y < 0.72f ? 2 : 1);
    return {ink, panel.bevel(0.008f) * panel.rivets(0.035f, 0.008f) * (1 + 0.04f * scatter(panel.index)) *
                     worn(at, 0.15f)};
}

Dab concrete(Vec2 at) {
    const Plate slab(at, {1, 2});
    const float tieHole = 2 - slab.rivets(0.125f, 0.012f);
    return {
        0, slab.bevel(0.006f) * std::min(tieHole, 1.05f) * worn(at, 0.2f) * (1 + 0.05f * noise(at, {32, 2}))};
}

Dab ribbedSheet(Vec2 at) {
    return {0, Plate(at, {2, 2}).bevel(0.01f) * (1 + 0.14f * std::sin(at.x * 32 * kPi)) * worn(at, 0.2f)};
}

Dab girder(Vec2 at) {
    const Plate plate(at, {4, 1});
    return {0, plate.bevel(0.016f) * Plate(at, {4, 4}).rivets(0.06f, 0.012f) * worn(at, 0.26f)};
}

Dab treadPlate(Vec2 at) {
    const Plate cell(at, {8, 8});
    const Vec2 offset = cell.fromCentre * Vec2((cell.index.x + cell.index.y) % 2 == 0 ? 8 : -8, 8);
    const bool raised = glm::length(Vec2(offset.x + offset.y, 4 * (offset.x - offset.y))) < 0.7f;
    return {0, (raised ? 1.3f : 0.9f) * worn(at, 0.25f)};
}

Dab hazardStripes(Vec2 at) {
    return {glm::fract((at.x + at.y) * 2) < 0.5f ? 0 : 1, worn(at, 0.25f)};
}

// Two chevrons show the way that it opens.
Dab doorLeaf(Vec2 at) {
    if (at.y > 0.86f) return {glm::fract((at.x + at.y) * 6) < 0.5f ? 2 : 3, worn(at, 0.22f)};
    const float across = std::abs(at.x - 0.5f);
    const float chevron = (at.y - 0.2f - across * 0.7f) / 0.085f;
    const bool painted = across < 0.22f && chevron > 0 && chevron < 3 && static_cast<int>(chevron) != 1;
    const Plate plate(at * Vec2(1, 1 / 0.86f), {1, 1});
    const float frame = std::abs(std::min(plate.fromEdge.x, plate.fromEdge.y) - 0.09f) < 0.008f ? 0.55f : 1;
    return {painted ? 1 : 0, frame * plate.bevel(0.015f) * plate.rivets(0.045f, 0.012f) * worn(at, 0.2f)};
}

Dab crate(Vec2 at) {
    const Plate side(at, {1, 1});
    const bool rim = std::min(side.fromEdge.x, side.fromEdge.y) < 0.1f;
    const float ribs = rim ? side.rivets(0.05f, 0.02f) : Plate(at, {1, 5}).bevel(0.02f);
    return {rim ? 1 : 0, side.bevel(0.02f) * ribs * worn(at, 0.24f)};
}

Dab bullseye(Vec2 at) {
    const auto ring = static_cast<int>(glm::length(at - 0.5f) * 11);
    return {ring < 5 && ring % 2 == 0 ? 1 : 0, Plate(at, {1, 1}).bevel(0.03f) * worn(at, 0.12f)};
}

Dab lamp(Vec2 at) {
    return {0, 1.2f + 0.1f * std::sin(at.x * 16 * kPi)};
}

Dab grate(Vec2 at) {
    const Plate cell(at, {4, 4});
    const float bar = std::min(cell.fromEdge.x, cell.fromEdge.y);
    return {bar < 0.035f ? 0 : Dab::kHole, (bar < 0.02f ? 1.15f : 0.8f) * worn(at, 0.2f)};
}

Dab button(Vec2 at) {
    const float radius = glm::length(at - 0.5f);
    if (radius < 0.28f) return {1, 1.4f - 2 * radius};
    return {0, radius < 0.34f ? 0.4f : Plate(at, {1, 1}).bevel(0.08f)};
}

Dab ripples(Vec2 at) {
    return {0, 1.35f - 0.7f * std::abs(noise(at, {6, 6}) + 0.5f * noise(at, {12, 12}))};
}

Dab poolTiles(Vec2 at) {
    const Plate tile(at, {8, 8});
    return {scatter(tile.index) > 0.7f ? 1 : 0,
            tile.bevel(0.01f) * (1 + 0.08f * scatter(tile.index + 9)) * worn(at, 0.12f)};
}

Dab planks(Vec2 at) {
    const Plate plank(at, {1, 4});
    const float grain = noise(at + Vec2(scatter(plank.index), 0), {3, 48});
    return {0, plank.bevel(0.015f) * (1 + 0.2f * grain + 0.12f * scatter(plank.index)) * worn(at, 0.1f)};
}

Dab rungs(Vec2 at) {
    const float rail = std::abs(std::abs(at.x - 0.5f) - 0.44f) / 0.06f;
    const float rung = std::abs(glm::fract(at.y * 2) - 0.5f) / 0.09f;
    const float fromAxis = rail < 1 ? rail : rung;
    return {fromAxis < 1 ? 0 : Dab::kHole, (1.2f - 0.6f * fromAxis * fromAxis) * worn(at, 0.15f)};
}

Dab gravel(Vec2 at) {
    return {0, worn(at, 0.25f) * (1 + 0.12f * scatter(IVec2(at * 128.0f)))};
}

Dab chequers(Vec2 at) {
    const Plate tile(at, {4, 4});
    return {(tile.index.x + tile.index.y) % 2, tile.bevel(0.01f) * worn(at, 0.15f)};
}

// It points to the left of the picture.
Dab arrow(Vec2 at) {
    const float chevron = (at.x - 0.14f - std::abs(at.y - 0.5f) * 0.8f) / 0.16f;
    const bool painted =
        std::abs(at.y - 0.5f) < 0.3f && chevron > 0 && chevron < 3 && static_cast<int>(chevron) != 1;
    return {painted ? 1 : 0, Plate(at, {1, 1}).bevel(0.04f) * worn(at, 0.12f)};
}

Dab pipe(Vec2 at) {
    return {0, worn(at, 0.2f)};
}

Dab glow(Vec2 at) {
    const float inside = std::max(1 - 2 * glm::length(at - 0.5f), 0.0f);
    return {0, 1.5f * inside * inside};
}

Dab star(Vec2 at) {
    const float reach = 0.36f + 0.13f * std::cos(5 * std::atan2(at.y - 0.5f, at.x - 0.5f));
    return {0, 1.5f * std::max(1 - glm::length(at - 0.5f) / reach, 0.0f)};
}

// White at its heart.
Dab ember(Vec2 at) {
    const float inside = std::max(1 - 2 * glm::length(at - 0.5f), 0.0f);
    return inside > 0.68f ? Dab{1, 1.5f} : Dab{0, 3 * inside * inside};
}

// The crosshair is the dot in its middle.
Dab ring(Vec2 at) {
    const float radius = glm::length(at - 0.5f);
    return {0,
            1.5f * glm::smoothstep(0.0f, 0.02f, std::max(0.05f - std::abs(radius - 0.38f), 0.1f - radius))};
}

Dab plain(Vec2) {
    return {};
}

}  // namespace

std::vector<goldsrc::NamedImage> paintTextures() {
    return {
        {"floor", paint({256, 256}, {kSlate}, floorTiles)},
        {"wall", paint({256, 256}, {kChalk, kTeal, kOrange}, wallPanels)},
        {"concrete", paint({256, 256}, {{164, 160, 152}}, concrete)},
        {"ceiling", paint({256, 256}, {kSlate}, ribbedSheet)},
        {"girder", paint({128, 128}, {kSteel}, girder)},
        {"tread", paint({64, 64}, {kSlate}, treadPlate)},
        {"hazard", paint({64, 64}, {kYellow, kCoal}, hazardStripes)},
        {"door", paint({192, 224}, {kOrange, kChalk, kYellow, kCoal}, doorLeaf)},
        {"crate", paint({96, 96}, {{104, 120, 76}, kSteel}, crate)},
        {"target", paint({128, 128}, {kChalk, {190, 48, 40}}, bullseye)},
        {"lamp", paint({32, 32}, {{230, 222, 200}}, lamp)},
        {"{grate", paint({64, 64}, {kSlate}, grate)},
        {"+0button", paint({32, 32}, {kSlate, {220, 50, 40}}, button)},
        {"+abutton", paint({32, 32}, {kSlate, {70, 220, 90}}, button)},
        {"!water", paint({128, 128}, {{30, 116, 136}}, ripples)},
        {"pool", paint({128, 128}, {{170, 200, 204}, kTeal}, poolTiles)},
        {"planks", paint({128, 128}, {{170, 124, 76}}, planks)},
        {"{ladder", paint({64, 64}, {kYellow}, rungs)},
        {"gravel", paint({256, 256}, {{178, 156, 120}}, gravel)},
        {"chequers", paint({128, 128}, {kChalk, kCoal}, chequers)},
        {"arrow", paint({128, 128}, {kTeal, kChalk}, arrow)},
        {"pipe", paint({64, 64}, {kOrange}, pipe)},
        // The compiler and map editors want these, and the game never draws them.
        {"sky", paint({16, 16}, {{120, 170, 230}}, plain)},
        {"skip", paint({16, 16}, {kYellow}, plain)},
        {"clip", paint({16, 16}, {kOrange}, plain)},
        {"origin", paint({16, 16}, {kTeal}, plain)},
        {"trigger", paint({16, 16}, {kSteel}, plain)},
    };
}

// The index of a texel is how much it covers, and the last colour of the palette is the ink.
std::vector<goldsrc::NamedImage> paintDecals() {
    constexpr int kSide = 16;
    goldsrc::IndexedImage dent{kSide, kSide};
    for (int texel = 0; texel < kSide * kSide; ++texel) {
        const Vec2 at = (Vec2(IVec2(texel % kSide, texel / kSide)) + 0.5f) / float{kSide};
        const float cover = 1.4f - 6 * glm::length(at - 0.5f) + 0.4f * noise(at, {8, 8});
        dent.indices.push_back(static_cast<uint8_t>(240 * std::clamp(cover, 0.0f, 1.0f)));
    }
    dent.palette.back() = {20, 20, 20};
    return {{"{dent", dent}};
}

std::vector<NamedFile> paintSprites() {
    const auto additive = [](int side, const std::vector<Rgb8>& inks, Dab (*brush)(Vec2)) {
        return writeSprite(
            goldsrc::Sprite{.blend = goldsrc::SpriteBlend::Additive,
                            .size = IVec2(side),
                            .frames = {{{-side / 2, side / 2}, paint(IVec2(side), inks, brush)}}});
    };
    return {{"glow", additive(64, {{170, 170, 170}}, glow)},
            {"flash", additive(32, {{255, 190, 100}}, star)},
            {"bolt", additive(64, {{255, 90, 40}, {255, 220, 170}}, ember)},
            {"ring", additive(32, {{170, 170, 170}}, ring)},
            {"plain", additive(16, {{255, 255, 255}}, plain)}};
}

}  // namespace fl::range
