#include "lambdavr/frontend/render/quad_builder.h"

#include <algorithm>
#include <utility>

#include "lambdavr/link/scene/hud_placement.h"

namespace fl::render {
namespace {

// A glow covers the wall that it is fixed to, but not a hand held in front of it.
constexpr float kGlowDepthScale = 2;

constexpr float kWidestViewDegrees = 100;  // From straight ahead.

constexpr std::array<Vec2, 4> kWholePicture{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
constexpr Order kNearest{};

template <typename Item>
std::span<const Item> firstOf(const std::vector<Item>& items, size_t most) {
    return std::span(items).first(std::min(items.size(), most));
}

}  // namespace

QuadBuilder::QuadBuilder(const scene::Scene& scene, const GpuAssets& assets, const QuadMemory& memory,
                         DrawList& draws)
    : scene_(scene),
      assets_(assets),
      memory_(memory),
      draws_(draws),
      hud_(firstOf(scene.hud.quads, kMaxQuadsPerFrame / 2)),
      roomBelowOverlays_(kMaxQuadsPerFrame - gpu::countOf(hud_) - 1) {}

QuadBuilder::Place QuadBuilder::placeOf(const scene::Picture& picture) {
    if (std::exchange(lastSprite_, picture.sprite) != picture.sprite)
        lastLoaded_ = assets_.sprites.at(picture.sprite->sprite.get()).get();
    const ArrayLayer place = lastLoaded_->frames[picture.frame];
    return {&lastLoaded_->textureArrays[place.textureArray].set, place.layer};
}

void QuadBuilder::addDecal(const scene::DecalPiece& piece, const GpuMap& map, uint32_t constants,
                           Order order) {
    if (decalCount_ == kMaxDecalPiecesPerFrame) return;
    const goldsrc::Bsp& bsp = scene_.assets->world();
    const goldsrc::TextureMapping& mapping = bsp.mappings[bsp.faces[piece.face].mapping];
    const Place place = placeOf(piece.picture);
    const auto layer = static_cast<uint8_t>(place.layer);
    for (size_t corner = 0; corner < 4; ++corner) {
        const Vec3 point = piece.points[corner];
        memory_.decalVertices[decalCount_ * 4 + corner] = {
            .position = point,
            .uv = piece.uvs[corner],
            .lightUv = map.lightmapLayout.uvOf(piece.face, mapping.texelAt(point)),
            .cycles = {layer, 1, layer, 1}};
    }
    draws_.add({.shader = Shader::Decal,
                .coverage = Coverage::Blended,
                .geometry = memory_.decalGeometry,
                .lightmaps = &map.lightmaps.set(),
                .textureArray = place.textureArray,
                .constants = constants,
                .firstIndex = decalCount_++ * 6,
                .indexCount = 6},
               order);
}

void QuadBuilder::add(const scene::Quad& quad, float depthScale, Order order, Shader shader) {
    const Place place = placeOf(quad.picture);
    for (size_t index = quadCount_ * 4; const scene::Corner& corner : quad.corners) {
        memory_.vertices[index++] = {corner.position, depthScale, corner.uv, static_cast<float>(place.layer),
                                     corner.tint};
    }
    draws_.add({.shader = shader,
                .coverage = quad.solid ? Coverage::Cutout : Coverage::Blended,
                .geometry = memory_.geometry,
                .textureArray = place.textureArray,
                .constants = DrawList::kDefaultConstants,
                .firstIndex = quadCount_++ * 6,
                .indexCount = 6},
               order);
}

void QuadBuilder::addShadows() {
    constexpr size_t kMostShadows = 1024;
    for (const scene::Quad& quad : firstOf(scene_.shadows, kMostShadows))
        add(quad, kDecalDepthScale, kFarthest);
}

void QuadBuilder::addSprites(std::span<const VisibleSprite> sprites) {
    const size_t room = roomBelowOverlays_ - quadCount_;
    for (const VisibleSprite& visible : sprites.last(std::min(sprites.size(), room))) {
        const scene::SpriteInstance& sprite = *visible.sprite;
        scene::Quad quad{.picture = {sprite.model, sprite.frame},
                         .solid = sprite.look.blend == scene::Blend::Opaque};
        const Rgba8 tint = scene::packedTint(tintOf(sprite.look));
        for (size_t corner = 0; corner < 4; ++corner)
            quad.corners[corner] = {visible.corners[corner], kWholePicture[corner], tint};
        add(quad, sprite.glow ? kGlowDepthScale : kEntityDepthScale, visible.order);
    }
}

void QuadBuilder::addEffectsAndOverlays(const Head& head, const HandMotion& hands) {
    // What is held comes last, but is the last to be left out.
    const size_t room = roomBelowOverlays_ - quadCount_;
    const size_t held = std::min(scene_.held[0].size() + scene_.held[1].size(), room);
    for (const scene::Quad& quad : firstOf(scene_.effects, room - held))
        add(quad, kEntityDepthScale, kNearest);
    for (size_t hand = 0; hand < hands.size(); ++hand) {
        for (scene::Quad quad : firstOf(scene_.held[hand], roomBelowOverlays_ - quadCount_)) {
            for (scene::Corner& corner : quad.corners) corner.position = hands[hand] * corner.position;
            add(quad, kEntityDepthScale, kNearest);
        }
    }
    if (scene_.fade.opacity > 0) addFade();
    if (scene_.clearDegrees < kWidestViewDegrees) addVignette(head);
    addHud(head);
}

void QuadBuilder::addFade() {
    const scene::Fade& fade = scene_.fade;
    const Rgba8 tint = scene::packedTint(Vec4(fade.colour, 1) * fade.opacity);
    scene::Quad quad{.picture = fade.white};
    for (size_t corner = 0; corner < 4; ++corner)
        quad.corners[corner] = {Vec3(kWholePicture[corner] * 2.0f - 1.0f, 0), {}, tint};
    add(quad, QuadVertex::kOnScreen, kNearest, fade.multiplies ? Shader::Filter : Shader::Quad);
}

void QuadBuilder::addVignette(const Head& head) {
    draws_.add({.shader = Shader::Vignette,
                .coverage = Coverage::Blended,
                .geometry = memory_.geometry,
                .constants = draws_.addConstants({.mapFromModel = scene::matrixOf({head.orientation()})}),
                .indexCount = kVignetteQuads * 6},
               kNearest);
}

void QuadBuilder::addHud(const Head& head) {
    const scene::Hud& hud = scene_.hud;
    if (hud_.empty()) return;
    const Mat3 placed = scene::placementOf(hud, head.pose());

    // Titles over a fade would be cut by things that cannot be seen.
    const bool isAlone = (scene_.fade.opacity > 0.9f && !scene_.fade.multiplies) || scene_.clearDegrees <= 0;
    const float depthScale = hud.distance <= 0 ? QuadVertex::kOnScreen
                             : isAlone         ? QuadVertex::kOverEverything
                                               : 1;
    for (scene::Quad quad : hud_) {
        for (scene::Corner& corner : quad.corners) corner.position = placed * Vec3(Vec2(corner.position), 1);
        quad.solid = false;
        add(quad, depthScale, kNearest, Shader::Hud);
    }
}

}  // namespace fl::render
