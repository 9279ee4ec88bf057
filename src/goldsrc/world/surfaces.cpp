#include "goldsrc/world/surfaces.h"

namespace fl::world {
namespace {

using goldsrc::Face;

bool covers(const Bsp& bsp, const Face& face, Vec3 point) {
    constexpr float kSlack = 0.05f;  // So that no line slips between two faces.
    const auto corners = bsp.cornersOf(face);
    if (corners.size() < 3) return false;
    Vec3 previous = corners.back();
    for (const Vec3& corner : corners) {
        const Vec3 outward = glm::cross(face.plane.normal, corner - previous);
        const float outside = glm::dot(outward, point - corner);
        // Rounding gives a very short edge any direction.
        const float lengthSquared = glm::dot(outward, outward);
        if (outside > 0 && lengthSquared > kSlack && outside * outside > kSlack * kSlack * lengthSquared)
            return false;
        previous = corner;
    }
    return true;
}

template <typename Accept>
std::optional<SurfaceHit> firstFace(const Bsp& bsp, int32_t index, Vec3 start, Vec3 end,
                                    const Accept& accept) {
    while (index >= 0) {
        const goldsrc::Node& node = bsp.nodes[index];
        const float startHeight = node.plane.heightOf(start);
        const float endHeight = node.plane.heightOf(end);
        const int side = startHeight < 0 ? 1 : 0;
        if ((startHeight < 0) == (endHeight < 0)) {
            index = node.children[side];
            continue;
        }

        const Vec3 crossing = start + (end - start) * (startHeight / (startHeight - endHeight));
        if (const auto nearer = firstFace(bsp, node.children[side], start, crossing, accept)) return nearer;
        for (int face = node.firstFace; face < node.firstFace + node.faceCount; ++face) {
            if (accept(bsp.faces[face]) && covers(bsp, bsp.faces[face], crossing))
                return SurfaceHit{face, crossing};
        }
        index = node.children[1 - side];
        start = crossing;
    }
    return std::nullopt;
}

Vec3 sampleLight(const Bsp& bsp, const Face& face, Vec3 point, std::span<const float> styleScales) {
    const Vec2 luxel =
        bsp.mappings[face.mapping].texelAt(point) / float{goldsrc::kLuxelSize} - Vec2(face.lightmapOrigin);
    const Vec2 inside = glm::clamp(luxel, Vec2(0), Vec2(face.lightmapSize - 1));
    const IVec2 low(inside);
    const IVec2 high = glm::min(low + 1, face.lightmapSize - 1);
    const Vec2 weight = inside - Vec2(low);

    Vec3 light(0);
    for (int layer = 0; layer < face.styleCount; ++layer) {
        const auto at = [&, samples = bsp.lightmapOf(face, layer)](int x, int y) {
            const goldsrc::Rgb8 sample = samples[y * face.lightmapSize.x + x];
            return Vec3(sample.r, sample.g, sample.b);
        };
        const auto row = [&](int y) { return glm::mix(at(low.x, y), at(high.x, y), weight.x); };
        const size_t style = face.styles[layer];
        light += glm::mix(row(low.y), row(high.y), weight.y) *
                 (style < styleScales.size() ? styleScales[style] : 1);
    }
    return light / 255.0f;
}

}  // namespace

std::optional<SurfaceHit> traceSurface(const BrushModel& model, Vec3 start, Vec3 end) {
    return firstFace(model.bsp, model.bsp.submodels[model.submodel].roots[0], model.placement.toLocal(start),
                     model.placement.toLocal(end), [](const Face&) { return true; });
}

const goldsrc::MapTexture* traceTexture(const BrushModel& model, Vec3 start, Vec3 end) {
    const auto hit = traceSurface(model, start, end);
    return hit ? &model.bsp.textureOf(model.bsp.faces[hit->face]) : nullptr;
}

std::optional<SurfaceHit> traceLitFace(const Bsp& bsp, Vec3 start, Vec3 end) {
    if (bsp.lighting.empty()) return std::nullopt;
    const auto lit = [](const Face& face) { return face.lightmapSize.x > 0; };
    auto hit = firstFace(bsp, bsp.submodels[0].roots[0], start, end, lit);
    // A line without a finite end meets planes at points that are not numbers.
    if (!hit || glm::any(glm::isnan(hit->point)) || glm::any(glm::isinf(hit->point))) return std::nullopt;
    return hit;
}

std::optional<Vec3> lightOn(const Bsp& bsp, const std::optional<SurfaceHit>& hit,
                            std::span<const float> styleScales) {
    if (bsp.lighting.empty()) return Vec3(1);
    if (!hit) return std::nullopt;
    return sampleLight(bsp, bsp.faces[hit->face], hit->point, styleScales);
}

std::optional<Vec3> traceLight(const Bsp& bsp, Vec3 start, Vec3 end, std::span<const float> styleScales) {
    return lightOn(bsp, traceLitFace(bsp, start, end), styleScales);
}

Vec3 lightAt(const Bsp& bsp, Vec3 point, std::span<const float> styleScales) {
    // From a little above, because a model's origin is often in the floor's plane or just under it.
    return traceLight(bsp, point + Vec3(0, 0, 8), point - Vec3(0, 0, 2048), styleScales).value_or(Vec3(0));
}

}  // namespace fl::world
