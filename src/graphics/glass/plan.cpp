#include "graphics/glass/plan.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/base/error.h"
#include "graphics/glass/joins.h"
#include "graphics/glass/patches.h"

namespace fl::glass {
namespace {

constexpr float kMapTexelRadians = 2 * kPi / 1024;
constexpr float kContactDropMetres = 0.003f;
constexpr float kContactBlurMetres = 0.006f;

// Patches are sized for a viewer this far away, so that their grid does not shift as the head moves.
constexpr float kUsualDistanceMetres = 1.43f;

// Below this, a draw of its own for the face costs more than its cheaper shader saves.
constexpr float kLargeFaceTexels = 160 * 160;

// No GPU asks for more.
constexpr size_t kUniformAlignment = 256;

template <typename Block>
void overwrite(std::vector<std::byte>& uniforms, size_t offset, const Block& block) {
    std::memcpy(&uniforms[offset], std::as_bytes(std::span(&block, 1)).data(), sizeof(block));
}

template <typename Block>
uint32_t append(std::vector<std::byte>& uniforms, const Block& block) {
    const size_t offset = (uniforms.size() + kUniformAlignment - 1) / kUniformAlignment * kUniformAlignment;
    uniforms.resize(offset + sizeof(Block));
    overwrite(uniforms, offset, block);
    return static_cast<uint32_t>(offset);
}

ViewBlock viewOf(const Picture& picture, const Quad& quad, Vec3 eye, const RoomSphere& room, float mipBias) {
    const Vec3 right = glm::normalize(quad.right);
    const Vec3 normal = quad.normal();
    const Mat3 toWorld(right, glm::cross(normal, right), normal);
    const Mat3 toSurface = glm::transpose(toWorld);
    const Vec3 light = toSurface * glm::normalize(Vec3(-0.3f, 0.9f, 0.32f));
    const Vec3 middle = quad.at(Vec2(picture.layout.backdrop) / (2 * picture.layout.scale));
    return {.toWorld = {Vec4(toWorld[0], 0), Vec4(toWorld[1], 0), Vec4(toWorld[2], 0)},
            .eye = toSurface * (eye - quad.origin),
            .coverDepth = picture.coverDepthMetres,
            .roomCentre = toSurface * (room.centre - quad.origin),
            .roomRadius = room.radius,
            .light = light,
            .mipBias = mipBias,
            .neutral = picture.neutral,
            .mapTexelPx = kMapTexelRadians * glm::distance(eye, middle) / glm::length(quad.right),
            .metresPerPx = {glm::length(quad.right), -glm::length(quad.down)},
            .lightAcross = glm::normalize(Vec2(light) + Vec2(0, 1e-6f))};
}

PaneBlock blockOf(const Pane& pane, float metresPerPx, Vec2 lightAcross) {
    const Optics& optics = pane.optics;
    const RoundRect& shape = pane.shape;

    // No wider than the corner's radius, or its inner edge would have a crease.
    const float bezel = std::max(
        1.0f, std::min({optics.bezelMetres / metresPerPx, pane.shortSide / 2, std::max(shape.radius, 6.0f)}));
    const float darkWidth = std::max(2.0f, optics.darkMetres / metresPerPx);

    // From -1 to 1 across the whole, toward the light.
    const Vec2 toLight{lightAcross.x, -lightAcross.y};
    const Vec2 sheenSlope = toLight / glm::dot(glm::abs(toLight), pane.whole.size / 2.0f);
    return {.centre = shape.centre(),
            .depth = pane.depthMetres,
            .coverage = pane.coverage,
            .halfSize = shape.size / 2.0f,
            .radius = shape.radius,
            .band = std::min(std::max(bezel, 1.6f * darkWidth), shape.shortSide() / 2),
            .bezel = bezel,
            .darkWidth = darkWidth,
            .colourTint = {toLinear(pane.tint), pane.tint.a},
            .fill = pane.fill,
            .sheenSlope = sheenSlope,
            .sheenOffset = glm::dot(shape.centre() - pane.whole.centre(), sheenSlope),
            .brightness = pane.occluder ? 0.55f : 1,
            .tint = optics.tint,
            .frost = optics.frost,
            .bandFrost = optics.bandFrost,
            .keep = optics.keep,
            .clarity = optics.clarity,
            .dim = optics.dim,
            .legibility = optics.legibility,
            .lens = optics.lensRadians,
            .dispersion = optics.dispersion,
            .lensSteepness = optics.lensSteepness,
            .lightSteepness = optics.lightSteepness,
            .specular = optics.specular,
            .gloss = optics.gloss,
            .lip = optics.lip,
            .fresnel = optics.fresnel,
            .sheen = optics.sheen,
            .dark = optics.dark,
            .occlusion = optics.occlusion,
            .contactShadow = pane.flat ? 0 : optics.contactShadow,
            .contactDrop = kContactDropMetres / metresPerPx,
            .contactBlur = kContactBlurMetres / metresPerPx};
}

// Fills in the tones along a hole's edges, and returns their mean.
Vec4 writeTones(const Hole& hole, float opacity, CasterBlock& block) {
    Vec4 mean;
    for (int edge = 0; edge < 4; ++edge) {
        const std::span<const Colour> tones =
            hole.edges[edge].empty() ? std::span(&hole.fill, 1) : hole.edges[edge];
        block.toneCounts[edge] = static_cast<float>(tones.size());
        for (size_t index = edge * kMaxEdgeTones; const Colour& tone : tones) {
            block.tones[index] = Vec4(Vec3(tone), 1) * tone.a * opacity;
            mean += block.tones[index++] / (4 * block.toneCounts[edge]);
        }
    }
    return mean;
}

// Plans one surface for one eye.
class EyePlanner {
public:
    EyePlanner(const Picture& picture, float metresPerPx, int eye, const ViewBlock& view,
               std::array<PatchPacker, kLayers>& packers, Plan& plan)
        : picture_(picture),
          scale_(picture.layout.scale),
          metresPerPx_(metresPerPx),
          eye_(eye),
          view_(view),
          viewOffset_(append(plan.uniforms, view)),
          packers_(packers),
          plan_(plan) {}

    void run() {
        const Placement backdrop{Vec2(picture_.layout.backdropShift(eye_), 0),
                                 picture_.layout.backdropIn(eye_)};
        addCover(backdrop);
        for (const Pane& pane : picture_.plates) {
            PaneBlock block = blockOf(pane, metresPerPx_, view_.lightAcross);
            addBacker(pane, addPane(pane, block, picture_.cover.size(), backdrop), block);
        }
        for (const Caster& caster : picture_.casters) addCaster(caster, backdrop);
        for (const Pane& pane : picture_.slabs) {
            const TexelRect cell = picture_.layout.cellIn(eye_, pane.cell);
            PaneBlock block = blockOf(pane, metresPerPx_, view_.lightAcross);
            addPane(pane, block, backers_, {Vec2(cell.corner) - pane.shape.corner * scale_, cell});
        }
        overwrite(plan_.uniforms, viewOffset_, view_);  // Now with its backers.
    }

private:
    struct Placement {
        Vec2 originTexel;  // Of px (0, 0).
        TexelRect scissor;
    };

    // How far outside its shape a pane draws.
    float reachOf(const PaneBlock& block) const {
        return 1 / scale_ + (block.contactShadow > 0 ? block.contactDrop + block.contactBlur : 0);
    }

    // Shapes that overlap go first, as their joins replace whatever is near.
    void addCover(const Placement& placement) {
        std::vector<const Pane*> joined;
        std::vector<const Pane*> apart;
        for (const Pane& pane : picture_.cover) {
            const auto meets = [&](const Pane& other) {
                return &other != &pane && touch(other.shape, pane.shape);
            };
            (std::ranges::any_of(picture_.cover, meets) ? joined : apart).push_back(&pane);
        }
        const auto add = [&](const Pane* pane) {
            PaneBlock block = blockOf(*pane, metresPerPx_, view_.lightAcross);
            addBacker(*pane, addPane(*pane, block, 0, placement), block);
        };
        std::ranges::for_each(joined, add);
        addJoins(joined, placement);
        std::ranges::for_each(apart, add);
    }

    // One for each pair, over all that is near both.
    void addJoins(std::span<const Pane* const> panes, const Placement& placement) {
        std::vector<RoundRect> shapes;
        float margin = 0;
        for (const Pane* pane : panes) {
            const PaneBlock block = blockOf(*pane, metresPerPx_, view_.lightAcross);
            margin = std::max(margin, std::max(block.band, reachOf(block)) + 2 * kFilletPx);
            shapes.push_back(pane->shape);
        }
        for (size_t second = 1; second < shapes.size(); ++second) {
            for (size_t first = 0; first < second; ++first) {
                const Vec2 corner = glm::max(shapes[first].corner, shapes[second].corner) - margin;
                const RoundRect area{corner,
                                     glm::min(shapes[first].end(), shapes[second].end()) + margin - corner};
                if (area.shortSide() > 0) addJoin(*panes[first], shapes, area, margin, placement);
            }
        }
    }

    // `shapes` are the first backers.
    void addJoin(Pane pane, std::span<const RoundRect> shapes, const RoundRect& area, float margin,
                 const Placement& placement) {
        const std::vector<BorderPiece> border = grownBorder(shapes, area.grownBy(margin));
        pane.shape = area;
        JoinBlock block{blockOf(pane, metresPerPx_, view_.lightAcross)};
        block.pane.joined = (1u << shapes.size()) - 1;
        block.pane.borderPieces = static_cast<uint32_t>(std::min(border.size(), kMaxBorderPieces));
        std::copy_n(border.begin(), block.pane.borderPieces, block.border);

        Draw& draw = plan_.output.draws.emplace_back(outputDraw(area, placement));
        draw.program = Program::Join;
        draw.part = Part::Face;
        draw.pieceOffset = append(plan_.uniforms, block);
        backdropPanes_.push_back(area);
    }

    // Marks those of the first `candidates` backers that can show through a pane, and returns its layer.
    size_t findBackers(const Pane& pane, PaneBlock& block, size_t candidates) const {
        const Vec2 fromEye = block.centre * view_.metresPerPx - Vec2(view_.eye);
        const float slant = glm::length(fromEye) / std::max(view_.eye.z - pane.depthMetres, 0.01f) + 1;
        const float parallax = slant * std::abs(pane.depthMetres - view_.coverDepth) / view_.metresPerPx.x;
        const float blur = 1.5f * std::min(view_.mapTexelPx * std::exp2(block.frost + 1), kMaxBackerBlurPx);
        const RoundRect seen = pane.shape.grownBy(parallax + blur);

        size_t layer = 0;
        for (size_t index = 0; index < candidates; ++index) {
            const Backer& backer = view_.backers[index];
            if (!seen.overlaps({backer.centre - backer.halfSize, 2.0f * backer.halfSize})) continue;
            block.sees[index / 32] |= 1u << (index % 32);
            layer = std::max(layer, static_cast<size_t>(backer.layer + 1));
        }
        return layer;
    }

    // Returns the layer of its patches, if it has any.
    std::optional<size_t> addPane(const Pane& pane, PaneBlock& block, size_t candidates,
                                  const Placement& placement) {
        Draw draw = outputDraw(pane.shape, placement);
        draw.outline.outset = reachOf(block);
        draw.outline.inset = std::min(block.band + 1 / scale_, pane.shape.shortSide() / 2);
        if (pane.flat) {
            draw.program = Program::Flat;
            draw.pieceOffset = append(plan_.uniforms, block);
            addOutput(pane, draw);
            return std::nullopt;
        }

        const size_t layer = findBackers(pane, block, candidates);
        const float detailPx = kMapTexelRadians * kUsualDistanceMetres / metresPerPx_;
        const PanePatches patches = placePatches(block, scale_, detailPx, packers_[layer]);
        draw.pieceOffset = append(plan_.uniforms, block);
        draw.stretches = layer;
        const bool overGlass = (block.sees[0] | block.sees[1]) != 0;
        addShading(overGlass ? Program::ShadeFaceOverGlass : Program::ShadeFace, patches.face, layer,
                   draw.pieceOffset);
        addShading(overGlass ? Program::ShadeRimOverGlass : Program::ShadeRim, patches.rim, layer,
                   draw.pieceOffset);

        const Vec2 faceTexels = (pane.shape.size - 2 * block.band) * scale_;
        if (pane.coverage >= 1 && faceTexels.x * faceTexels.y >= kLargeFaceTexels) {
            draw.program = Program::Face;
            draw.part = Part::Face;
            plan_.output.draws.push_back(draw);
            draw.part = Part::Ring;
        }
        draw.program = Program::Pane;
        addOutput(pane, draw);
        return layer;
    }

    void addOutput(const Pane& pane, Draw draw) {
        const bool inCell = pane.cell.size.x > 0;
        const RoundRect bounds = pane.shape.grownBy(draw.outline.outset);
        const auto touches = [&](const RoundRect& earlier) { return earlier.overlaps(bounds); };
        const auto underlies = [&](const RoundRect& earlier) {
            return earlier.grownBy(-earlier.radius).encloses(bounds);
        };
        if (draw.program == Program::Pane && (inCell || std::ranges::none_of(backdropPanes_, touches))) {
            draw.program = Program::LonePane;
        } else if (inCell || std::ranges::none_of(backdropPanes_, underlies)) {
            plan_.erasures.emplace_back(draw).program = Program::Erase;
        }
        plan_.output.draws.push_back(draw);
        if (!inCell) backdropPanes_.push_back(bounds);
    }

    void addShading(Program program, const TexelRect& patch, size_t layer, uint32_t pieceOffset) {
        const Vec2 half = Vec2(patch.size) / 2.0f;
        plan_.layers[layer].draws.push_back(
            {.program = program,
             .outline = {.halfSize = half, .centreTexel = Vec2(patch.corner) + half},
             .scissor = patch,
             .viewOffset = viewOffset_,
             .pieceOffset = pieceOffset});
    }

    void addBacker(const Pane& pane, std::optional<size_t> layer, const PaneBlock& block) {
        view_.backers[backers_++] = {.centre = block.centre,
                                     .halfSize = block.halfSize,
                                     .faceCentre = block.faceCentre,
                                     .faceDensity = block.faceDensity,
                                     .flatColour = toLinear(pane.fill),
                                     .opacity = pane.coverage * (pane.flat ? pane.fill.a : 1),
                                     .radius = block.radius,
                                     .layer = layer ? static_cast<int32_t>(*layer) : -1,
                                     .bezel = block.bezel};
    }

    void addCaster(const Caster& caster, const Placement& placement) {
        CasterBlock block{.halfSize = caster.shape.size / 2.0f,
                          .radius = caster.shape.radius,
                          .shadow = caster.shadow,
                          .drop = 0.3f * caster.depthMetres / metresPerPx_,
                          .blur = (0.003f + 0.4f * caster.depthMetres) / metresPerPx_};
        Draw draw = outputDraw(caster.shape, placement);
        if (caster.hole) {
            block.drop = caster.hole->shadowDrop;
            block.blur = std::max(caster.hole->shadowBlur, 0.5f);
            const RoundRect& clip = *caster.hole->clip;
            const RoundRect dropped{caster.shape.corner + Vec2(0, block.drop), caster.shape.size};
            const RoundRect bounds = dropped.grownBy(block.blur).joinedWith(clip);
            block.centre = caster.shape.centre() - bounds.centre();
            block.clipCentre = clip.centre() - bounds.centre();
            block.clipHalfSize = clip.size / 2.0f;
            addToneBacker(clip, writeTones(*caster.hole, caster.holeOpacity, block));
            draw = outputDraw(bounds, placement);
            draw.program = Program::Hole;
            draw.part = Part::Face;
        } else {
            draw.program = Program::Shadow;
            draw.part = Part::Ring;  // There is none under the slab itself.
            draw.outline.outset = block.drop + block.blur;
            draw.outline.inset = std::min(1.0f, caster.shape.shortSide() / 2);
        }
        draw.pieceOffset = append(plan_.uniforms, block);
        plan_.output.draws.push_back(draw);
    }

    void addToneBacker(const RoundRect& clip, Vec4 tone) {
        if (tone.a <= 0) return;
        view_.backers[backers_++] = {.centre = clip.centre(),
                                     .halfSize = clip.size / 2.0f,
                                     .flatColour = toLinear(Vec3(tone) / tone.a),
                                     .opacity = tone.a};
    }

    Draw outputDraw(const RoundRect& shape, const Placement& placement) {
        plan_.output.extent = glm::max(plan_.output.extent, placement.scissor.end());
        return {.part = Part::Both,
                .outline = {.halfSize = shape.size / 2.0f,
                            .centreTexel = placement.originTexel + shape.centre() * scale_,
                            .texelsPerUnit = scale_,
                            .radius = shape.radius},
                .scissor = placement.scissor,
                .viewOffset = viewOffset_};
    }

    const Picture& picture_;
    float scale_;
    float metresPerPx_;
    int eye_;
    ViewBlock view_;
    uint32_t viewOffset_;
    size_t backers_ = 0;
    std::vector<RoundRect> backdropPanes_;  // What has been drawn there so far.
    std::array<PatchPacker, kLayers>& packers_;
    Plan& plan_;
};

}  // namespace

void makePlan(const Picture& picture, const Viewpoint& viewpoint, const RoomSphere& room, float mipBias,
              Plan& plan) {
    plan.uniforms.clear();
    plan.erasures.clear();
    plan.output.draws.clear();
    plan.output.extent = {};
    for (Plan::Layer& layer : plan.layers) layer.draws.clear();

    std::array<PatchPacker, kLayers> packers;
    for (int eye = 0; eye < picture.layout.eyes; ++eye) {
        const ViewBlock view = viewOf(picture, viewpoint.quad, viewpoint.eyes[eye], room, mipBias);
        EyePlanner(picture, viewpoint.metresPerPx, eye, view, packers, plan).run();
    }

    for (size_t index = 0; index < kLayers; ++index) {
        Plan::Layer& layer = plan.layers[index];
        layer.extent = packers[index].extent();
        if (layer.extent.y > kMaxTextureSide)
            fail("a surface has too much glass to shade in one texture; use fewer or smaller pieces");
        // Patches never overlap, so any order will do: this one binds each pipeline once.
        std::ranges::sort(layer.draws, {}, &Draw::program);
    }
}

}  // namespace fl::glass
