#include "lambdavr/frontend/render/frame_builder.h"

#include <algorithm>

#include <glm/matrix.hpp>

#include "lambdavr/frontend/render/sprite_quad.h"

namespace fl::render {
namespace {

using goldsrc::TextureKind;
using scene::Blend;

// As GoldSrc squeezes the view model's depth.
constexpr float kInFrontDepthScale = 3.3f;

DrawConstants constantsOf(const scene::SurfaceMotion& motion) {
    return {.scrollSpeed = motion.scrollSpeed, .waveHeight = motion.waveHeight, .toggled = motion.toggled};
}

Box boundsOf(const std::array<Vec3, 4>& corners) {
    Box bounds{corners[0], corners[0]};
    for (const Vec3& corner : corners) bounds = bounds.joinedWith({corner, corner});
    return bounds;
}

Box boundsOf(const scene::PointLight& light) {
    return Box{light.origin, light.origin}.grownBy(light.radius);
}

// `bone`, and then `motion`.
scene::BoneMatrix movedBy(const scene::BoneMatrix& motion, const scene::BoneMatrix& bone) {
    return Mat4(bone[0], bone[1], bone[2], Vec4(0, 0, 0, 1)) * motion;
}

}  // namespace

struct FrameBuilder::Frame {
    const scene::Scene& scene;
    const GpuAssets& assets;
    const Head& head;
    const HandMotion& hands;
    const FrameMemory& memory;
    DrawList& draws;
    GpuMap& world;
    QuadBuilder& quads;
    std::vector<scene::PointLight>& lights;
    bool cull;
    bool crisp;
    uint32_t boneCount = 0;
    FrameStats stats{};

    bool shows(const Box& bounds) const {
        return !cull || (head.mayShow(bounds) && world.culler.mayShow(bounds));
    }

    Order orderOf(const Box& bounds) const {
        const Vec3 toCentre = bounds.centre() - head.position();
        return {bandOf(head.distanceSquaredTo(bounds)), glm::dot(toCentre, toCentre)};
    }

    void findLights() {
        lights.clear();
        for (const scene::PointLight& light : scene.lights) {
            if (shows(boundsOf(light))) lights.push_back(light);
        }
        std::ranges::sort(lights, {}, [&](const scene::PointLight& light) {
            return glm::distance(light.origin, head.position()) - light.radius;
        });
        lights.resize(std::min<size_t>(lights.size(), kMaxLights));
    }

    Draw drawOf(const GpuMap& map, const BrushBatch& batch, Blend blend, bool lit,
                float highlight = 0) const {
        Draw draw{.geometry = {map.vertices, map.indices},
                  .firstIndex = batch.firstIndex,
                  .indexCount = batch.indexCount};
        if (batch.kind == TextureKind::Sky) {
            draw.shader = Shader::Sky;
            draw.textureArray = &assets.sky->set;
            return draw;
        }
        if (batch.kind == TextureKind::Masked) draw.coverage = Coverage::Cutout;
        if (blend != Blend::Opaque) draw.coverage = Coverage::Blended;
        const bool atmosphere = highlight > 0 || scene.fog.exists();
        if (batch.kind == TextureKind::Water) {
            draw.shader = atmosphere ? Shader::WaterAtmosphere : Shader::Water;
        } else if (atmosphere) {
            draw.shader = Shader::BrushAtmosphere;
        } else if (lit && draw.coverage != Coverage::Blended) {
            draw.shader = Shader::LitBrush;
        }
        draw.lightmaps = &map.lightmaps.set();
        draw.textureArray = &map.textureArrays[batch.textureArray].setFor(crisp);
        return draw;
    }

    // They come straight after what they lie on. The world's are the first of all that blends.
    void addDecals(int submodel, const scene::BoneMatrix& mapFromModel, Order order) {
        if (!scene.decals) return;
        const auto pieces =
            std::ranges::equal_range(*scene.decals, submodel, {}, &scene::DecalPiece::submodel);
        if (pieces.empty()) return;
        const uint32_t constants =
            draws.addConstants({.mapFromModel = mapFromModel, .depthScale = kDecalDepthScale});
        for (const scene::DecalPiece& piece : pieces) {
            const bool hidden = cull && submodel == 0 &&
                                (!world.culler.mayShow(piece.face) || !head.mayShow(boundsOf(piece.points)));
            if (!hidden) quads.addDecal(piece, world, constants, order);
        }
    }

    void addWorld() {
        addDecals(0, scene::BoneMatrix(1), kFarthest);
        const uint32_t constants = draws.addConstants(constantsOf(scene.worldMotion));
        const gpu::Buffer& indices = world.visibleIndices[memory.slot];
        for (const WorldCuller::Run& run : world.culler.writeRuns(lights, indices.mapped<uint32_t>())) {
            if (run.indexCount == 0) continue;
            const BrushBatch& batch = world.batches.front()[run.batch];
            Draw draw = drawOf(world, batch, Blend::Opaque, run.lit);
            draw.geometry.indices = indices;
            draw.constants = constants;
            draw.firstIndex = run.firstIndex;
            draw.indexCount = run.indexCount;
            // The sky hides next to nothing, and much hides the sky.
            draws.add(draw, {.band = batch.kind == TextureKind::Sky ? kBandCount : run.band});
        }
    }

    void addBrush(const scene::BrushInstance& brush) {
        DrawConstants constants = constantsOf(brush.motion);
        constants.mapFromModel = scene::matrixOf(brush.pose);
        const Box bounds = scene::transformed(
            brush.model->bounds.grownBy(scene::waveReach(brush.motion.waveHeight)), constants.mapFromModel);
        if (!shows(bounds)) return;

        constants.tint = tintOf(brush.look);
        constants.highlight = brush.highlight;
        constants.depthScale = kEntityDepthScale;
        constants.untextured = brush.look.blend == Blend::Tinted ? 1 : 0;
        const uint32_t index = draws.addConstants(constants);
        const Order order = orderOf(bounds);
        const bool lit = std::ranges::any_of(
            lights, [&](const scene::PointLight& light) { return boundsOf(light).overlaps(bounds); });
        const GpuMap& map = *assets.maps.at(brush.model->bsp.get());
        for (const BrushBatch& batch : map.batches[brush.model->submodel]) {
            Draw draw = drawOf(map, batch, brush.look.blend, lit, brush.highlight);
            draw.constants = index;
            draws.add(draw, order);
        }
        if (&map == &world) {
            addDecals(brush.model->submodel, constants.mapFromModel,
                      brush.look.blend == Blend::Opaque ? kFarthest : order);
        }
        ++stats.entities;
    }

    void coat(Draw& draw, const scene::Picture& chrome) const {
        const GpuSprite& sprite = *assets.sprites.at(chrome.sprite->sprite.get());
        const ArrayLayer place = sprite.frames[chrome.frame];
        draw.textureArray = &sprite.textureArrays[place.textureArray].set;
        draw.firstInstance = place.layer << material::kLayerShift | material::kChrome | material::kFullBright;
    }

    void addStudio(const scene::StudioInstance& instance) {
        const goldsrc::StudioModel& source = *instance.model->studio;
        const bool held = instance.holder != scene::Holder::Nobody;
        const scene::BoneMatrix motion =
            held ? scene::matrixOf(hands[instance.holder == scene::Holder::RightHand ? 1 : 0])
                 : scene::BoneMatrix(1);
        const Box bounds = held ? scene::transformed(instance.bounds, motion) : instance.bounds;
        if (!shows(bounds) || boneCount + source.bones.size() > memory.bones.size()) return;

        const uint32_t constants =
            draws.addConstants({.tint = tintOf(instance.look),
                                .lightDirection = instance.light.direction,
                                .ambientLight = instance.light.ambient,
                                .lightColour = instance.light.colour,
                                .directLight = instance.light.direct,
                                .depthScale = instance.inFront ? kInFrontDepthScale : 1,
                                .firstBone = boneCount,
                                .shellThickness = instance.shellThickness,
                                .highlight = instance.highlight});
        const auto bones = std::span(scene.bones).subspan(instance.firstBone, source.bones.size());
        for (const scene::BoneMatrix& bone : bones)
            memory.bones[boneCount++] = held ? movedBy(motion, bone) : bone;
        // View models lack the faces that a flat screen never shows, and mirroring turns faces round.
        const bool twoSided = held || (!bones.empty() && glm::determinant(Mat3(bones.front())) < 0);

        const GpuStudio& studio = *assets.studios.at(&source);
        const Order order = orderOf(bounds);
        for (size_t part = 0; part < source.bodyParts.size(); ++part) {
            for (const GpuStudio::Mesh& mesh :
                 studio.meshes[part][source.bodyParts[part].variantFor(instance.body)]) {
                const GpuStudio::Material& material =
                    studio.materials[source.textureOf(*mesh.source, instance.skin)];
                Draw draw{
                    .shader = twoSided ? Shader::TwoSidedStudio : Shader::Studio,
                    .coverage = instance.look.blend == Blend::Opaque ? material.coverage : Coverage::Blended,
                    .geometry = {studio.vertices, studio.indices},
                    .textureArray = &studio.textureArrays[material.textureArray].setFor(crisp),
                    .constants = constants,
                    .firstInstance = material.layerAndFlags,
                    .firstIndex = mesh.firstIndex,
                    .indexCount = gpu::countOf(mesh.source->indices)};
                if (instance.shell.sprite != nullptr) coat(draw, instance.shell);
                draws.add(draw, order);
            }
        }
        ++stats.entities;
    }

    void findSprites(std::vector<VisibleSprite>& visible) const {
        visible.clear();
        for (const scene::SpriteInstance& sprite : scene.sprites) {
            const std::array<Vec3, 4> corners = cornersOf(sprite, head);
            const Box bounds = boundsOf(corners);
            if (shows(bounds.grownBy(scene::kGlowBurial)))
                visible.push_back({&sprite, corners, orderOf(bounds)});
        }
        std::ranges::sort(visible, {}, [](const VisibleSprite& one) {
            return std::pair(one.order.within(Coverage::Blended), one.sprite);
        });
    }
};

FrameStats FrameBuilder::build(const scene::Scene& scene, const GpuAssets& assets, const Head& head,
                               const HandMotion& hands, bool crisp, const FrameMemory& memory,
                               DrawList& draws) {
    GpuMap& world = *assets.maps.at(&assets.source.world());
    QuadBuilder quads(scene, assets, memory.quads, draws);
    Frame frame{scene, assets, head, hands, memory, draws, world, quads, lights_, cull_, crisp};
    frame.stats.worldFaces = world.culler.cull(head, scene.worldMotion.waveHeight, !cull_);
    frame.findLights();

    // Within a band entities come first, because they stand in front of the world.
    for (const scene::StudioInstance& instance : scene.studioModels) frame.addStudio(instance);
    for (const scene::BrushInstance& brush : scene.brushes) frame.addBrush(brush);
    frame.addWorld();
    quads.addShadows();

    frame.findSprites(sprites_);
    quads.addSprites(sprites_);
    frame.stats.entities += gpu::countOf(sprites_);
    quads.addEffectsAndOverlays(head, hands);
    return frame.stats;
}

}  // namespace fl::render
