#include "render/frame_builder.h"

#include <algorithm>

#include "render/sprite_quad.h"

namespace fl::render {
namespace {

using goldsrc::TextureKind;
using scene::Blend;

// Mappers lay brush entities and flat sprites exactly on walls, and count on their being drawn over them.
constexpr float kEntityDepthScale = 1.0002f;

// A glow covers the wall that it is fixed to, but not a hand held in front of it.
constexpr float kGlowDepthScale = 2;

DrawConstants constantsOf(const scene::SurfaceMotion& motion) {
    return {.scrollSpeed = motion.scrollSpeed, .waveHeight = motion.waveHeight, .toggled = motion.toggled};
}

Rgba8 packed(Vec4 colour) {
    const glm::vec<4, uint8_t> bytes(glm::clamp(colour, 0.0f, 1.0f) * 255.0f + 0.5f);
    return {bytes.r, bytes.g, bytes.b, bytes.a};
}

}  // namespace

struct FrameBuilder::Frame {
    const scene::Scene& scene;
    const GpuAssets& assets;
    const Head& head;
    const FrameMemory& memory;
    DrawList& draws;
    GpuMap& world;
    bool cull;
    uint32_t boneCount = 0;
    FrameStats stats{};

    bool shows(const Box& bounds) const {
        return !cull || (head.clip(bounds) != Head::kOutside && world.culler.mayShow(bounds));
    }

    Order orderOf(const Box& bounds) const {
        const Vec3 toCentre = bounds.centre() - head.position();
        return {bandOf(head.distanceSquaredTo(bounds)), glm::dot(toCentre, toCentre)};
    }

    Draw drawOf(const GpuMap& map, const BrushBatch& batch, Blend blend) const {
        Draw draw{.geometry = {map.vertices, map.indices},
                  .firstIndex = batch.firstIndex,
                  .indexCount = batch.indexCount};
        if (batch.kind == TextureKind::Sky) {
            draw.shader = Shader::Sky;
            draw.sheet = &assets.sky->set;
            return draw;
        }
        draw.shader = batch.kind == TextureKind::Water ? Shader::Water : Shader::Brush;
        if (batch.kind == TextureKind::Masked) draw.stage = Stage::Cutout;
        if (blend != Blend::Opaque) draw.stage = Stage::Blended;
        draw.lightmaps = &map.lightmaps.set();
        draw.sheet = &map.sheets[batch.sheet].set;
        return draw;
    }

    void addWorld() {
        const uint32_t constants = draws.addConstants(constantsOf(scene.worldMotion));
        for (uint32_t index = 0; const BrushBatch& batch : world.batches.front()) {
            Draw draw = drawOf(world, batch, Blend::Opaque);
            draw.geometry.indices = world.visibleIndices[memory.slot];
            draw.constants = constants;
            for (uint32_t band = 0; band < kBandCount; ++band) {
                const WorldCuller::Run run = world.culler.run(index, band);
                draw.firstIndex = run.firstIndex;
                draw.indexCount = run.indexCount;
                // The sky hides next to nothing, and much hides the sky.
                draws.add(draw, {.band = batch.kind == TextureKind::Sky ? kBandCount : band});
            }
            ++index;
        }
    }

    void addBrush(const scene::BrushInstance& brush) {
        DrawConstants constants = constantsOf(brush.motion);
        constants.mapFromModel = scene::matrixOf(brush.pose);
        const Box bounds = scene::transformed(
            brush.model->bounds.grownBy(scene::waveReach(brush.motion.waveHeight)), constants.mapFromModel);
        if (!shows(bounds)) return;

        constants.tint = tintOf(brush.look);
        constants.depthScale = kEntityDepthScale;
        constants.untextured = brush.look.blend == Blend::Tinted ? 1 : 0;
        const uint32_t index = draws.addConstants(constants);
        const Order order = orderOf(bounds);
        const GpuMap& map = *assets.maps.at(brush.model->bsp.get());
        for (const BrushBatch& batch : map.batches[brush.model->submodel]) {
            Draw draw = drawOf(map, batch, brush.look.blend);
            draw.constants = index;
            draws.add(draw, order);
        }
        ++stats.entities;
    }

    void addStudio(const scene::StudioInstance& instance) {
        const goldsrc::StudioModel& source = *instance.model->studio;
        if (!shows(instance.bounds) || boneCount + source.bones.size() > memory.bones.size()) return;

        const uint32_t constants = draws.addConstants({.tint = tintOf(instance.look),
                                                       .lightDirection = instance.light.direction,
                                                       .ambientLight = instance.light.ambient,
                                                       .lightColour = instance.light.colour,
                                                       .directLight = instance.light.direct,
                                                       .firstBone = boneCount});
        std::copy_n(scene.bones.begin() + instance.firstBone, source.bones.size(),
                    memory.bones.begin() + boneCount);
        boneCount += gpu::countOf(source.bones);

        const GpuStudio& studio = *assets.studios.at(&source);
        const Order order = orderOf(instance.bounds);
        for (size_t part = 0; part < source.bodyParts.size(); ++part) {
            for (const GpuStudio::Mesh& mesh :
                 studio.meshes[part][source.bodyParts[part].variantFor(instance.body)]) {
                const GpuStudio::Material& material =
                    studio.materials[source.textureOf(*mesh.source, instance.skin)];
                draws.add({.shader = Shader::Studio,
                           .stage = instance.look.blend == Blend::Opaque ? material.stage : Stage::Blended,
                           .geometry = {studio.vertices, studio.indices},
                           .sheet = &studio.sheets[material.sheet].set,
                           .constants = constants,
                           .firstInstance = material.layerAndFlags,
                           .firstIndex = mesh.firstIndex,
                           .indexCount = gpu::countOf(mesh.source->indices)},
                          order);
            }
        }
        ++stats.entities;
    }

    // From far to near, the order of drawing, so that neighbours with one sheet merge into one draw.
    void findSprites(std::vector<VisibleSprite>& visible) const {
        visible.clear();
        for (const scene::SpriteInstance& sprite : scene.sprites) {
            const std::array<Vec3, 4> corners = cornersOf(sprite, head);
            Box bounds{corners[0], corners[0]};
            for (const Vec3& corner : corners) bounds = bounds.joinedWith({corner, corner});
            if (shows(bounds.grownBy(scene::kGlowBurial)))
                visible.push_back({&sprite, corners, orderOf(bounds)});
        }
        std::ranges::sort(visible, {}, [](const VisibleSprite& one) {
            return std::pair(one.order.within(Stage::Blended), one.sprite);
        });
    }

    void addSprite(const VisibleSprite& visible, uint32_t quad) {
        constexpr std::array<Vec2, 4> kUvs{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
        const scene::SpriteInstance& sprite = *visible.sprite;
        const GpuSprite& loaded = *assets.sprites.at(sprite.model->sprite.get());
        const SheetPlace place = loaded.frames[sprite.frame];
        const Rgba8 tint = packed(tintOf(sprite.look));
        for (size_t corner = 0; corner < 4; ++corner) {
            memory.quadVertices[quad * 4 + corner] = {visible.corners[corner],
                                                      sprite.glow ? kGlowDepthScale : kEntityDepthScale,
                                                      kUvs[corner], static_cast<float>(place.layer), tint};
        }
        draws.add({.shader = Shader::Quad,
                   .stage = sprite.look.blend == Blend::Opaque ? Stage::Cutout : Stage::Blended,
                   .geometry = memory.quads,
                   .sheet = &loaded.sheets[place.sheet].set,
                   .constants = DrawList::kDefaultConstants,
                   .firstIndex = quad * 6,
                   .indexCount = 6},
                  visible.order);
        ++stats.entities;
    }
};

FrameStats FrameBuilder::build(const scene::Scene& scene, const GpuAssets& assets, const Head& head,
                               const FrameMemory& memory, DrawList& draws) {
    GpuMap& world = *assets.maps.at(&assets.source.world());
    Frame frame{scene, assets, head, memory, draws, world, cull_};
    frame.stats.worldFaces = world.culler.cull(head, scene.worldMotion.waveHeight, !cull_,
                                               world.visibleIndices[memory.slot].mapped<uint32_t>());

    // Within a band entities come first, because they stand in front of the world.
    for (const scene::StudioInstance& instance : scene.studioModels) frame.addStudio(instance);
    for (const scene::BrushInstance& brush : scene.brushes) frame.addBrush(brush);
    frame.addWorld();

    frame.findSprites(sprites_);
    const size_t fitting = std::min<size_t>(sprites_.size(), kMaxQuadsPerFrame);
    for (uint32_t quad = 0; const VisibleSprite& sprite : std::span(sprites_).last(fitting)) {
        frame.addSprite(sprite, quad++);
    }
    return frame.stats;
}

}  // namespace fl::render
