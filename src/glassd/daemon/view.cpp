#include "glassd/daemon/view.h"

#include <algorithm>
#include <cmath>

#include "glassd/daemon/pixels.h"

namespace fl::glassd {
namespace {

using glass::RoundRect;

bool contains(const RoundRect& rect, Vec2 point) {
    return point.x >= rect.corner.x && point.y >= rect.corner.y && point.x < rect.end().x &&
           point.y < rect.end().y;
}

bool containsRounded(const RoundRect& shape, Vec2 point) {
    const Vec2 beyond = glm::abs(point - shape.centre()) - shape.size / 2.0f + shape.radius;
    return glm::length(glm::max(beyond, 0.0f)) <= shape.radius;
}

RoundRect cropOf(const glass::Slab& slab) {
    return slab.hole->clip.value_or(slab.shape);
}

// A flat picture parallel to the surface.
struct Plane {
    float depthMetres = 0;
    RoundRect bounds;
    std::function<Vec4(Vec2)> colourAt;  // From px to premultiplied sRGB.
};

Plane texturePlane(const ViewScene& scene, float depthMetres, const glass::TexelRect& region, Vec2 corner) {
    const float scale = scene.picture.layout.scale;
    return {depthMetres, {corner, Vec2(region.size) / scale}, [&scene, region, corner, scale](Vec2 point) {
                return sampleWithin(scene.texture, region, Vec2(region.corner) + (point - corner) * scale);
            }};
}

void addHero(const ViewScene& scene, std::vector<Plane>& planes) {
    const auto page = [&scene](Vec2 point) {
        const auto cutsOut = [&](const glass::Slab& slab) {
            return slab.hole && contains(cropOf(slab), point);
        };
        const auto covers = [&](const RoundRect& shape) { return containsRounded(shape, point); };
        const bool cut =
            scene.content == ViewContent::Hero && std::ranges::any_of(scene.surface.slabs, cutsOut);
        return !cut && std::ranges::any_of(scene.surface.shapes, covers) ? Vec4(heroArt(point), 1) : Vec4();
    };
    planes.push_back({scene.picture.coverDepthMetres, {{}, scene.surface.size}, page});

    // A popped crop brings the art in its corners along. The control in it is a veil over the slab.
    for (const glass::Slab& slab : scene.surface.slabs) {
        if (!slab.hole) continue;
        const RoundRect crop = cropOf(slab);
        planes.push_back({slab.depthMetres, {crop.corner + slab.shift, crop.size}, [&slab](Vec2 point) {
                              point -= slab.shift;
                              if (!containsRounded(slab.shape, point)) return Vec4(heroArt(point), 1);
                              return slab.material == glass::Material::None ? Vec4(Vec3(0.85f), 1)
                                                                            : Vec4(0.1f);
                          }});
    }
}

// From the back.
std::vector<Plane> planesOf(const ViewScene& scene) {
    const glass::Layout& layout = scene.picture.layout;
    const glass::TexelRect backdrop = layout.backdropIn(0);
    std::vector<Plane> planes{
        texturePlane(scene, scene.picture.coverDepthMetres, backdrop, Vec2(backdrop.corner) / layout.scale)};
    for (const glass::Pane& slab : scene.picture.slabs) {
        planes.push_back(
            texturePlane(scene, slab.depthMetres, layout.cellIn(0, slab.cell), slab.shape.corner));
    }
    if (scene.content != ViewContent::None) addHero(scene, planes);

    // At one depth, the later is in front.
    std::vector<Plane> sorted;
    for (const Plane& plane : planes) {
        sorted.insert(std::ranges::upper_bound(sorted, plane.depthMetres, {}, &Plane::depthMetres), plane);
    }
    return sorted;
}

Vec3 directionToWall(const glass::RoomSphere& sphere, Vec3 origin, Vec3 ray) {
    const Vec3 start = origin - sphere.centre;
    const float along = glm::dot(start, ray);
    const float squared = along * along - glm::dot(start, start) + sphere.radius * sphere.radius;
    return glm::normalize(start + ray * std::max(std::sqrt(std::max(squared, 0.0f)) - along, 0.001f));
}

}  // namespace

Image composeView(const ViewScene& scene) {
    const glass::Quad& quad = scene.viewpoint.quad;
    const Vec3 eye = scene.viewpoint.eyes[0];
    const Vec3 fromOrigin = eye - quad.origin;
    const Vec2 eyePx{glm::dot(fromOrigin, quad.right) / glm::dot(quad.right, quad.right),
                     glm::dot(fromOrigin, quad.down) / glm::dot(quad.down, quad.down)};
    const float eyeDepth = std::max(glm::dot(fromOrigin, quad.normal()), 0.001f);
    const std::vector<Plane> planes = planesOf(scene);

    const float margin = 0.08f * static_cast<float>(scene.surface.size.x);
    const Vec2 span = Vec2(scene.surface.size) + 2 * margin;
    const IVec2 size = glm::max(IVec2(glm::round(span * scene.picture.layout.scale)), 1);
    Image view(size.x, size.y);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Vec2 point = (Vec2(x, y) + 0.5f) * span / Vec2(size) - margin;

            // From the front, so that nothing is worked out behind what is opaque.
            Vec3 light;
            float unseen = 1;
            for (auto plane = planes.rbegin(); plane != planes.rend() && unseen > 0; ++plane) {
                const Vec2 hit = glm::mix(point, eyePx, plane->depthMetres / eyeDepth);
                const Vec4 colour = contains(plane->bounds, hit) ? plane->colourAt(hit) : Vec4();
                if (colour.a <= 0) continue;
                light += glass::toLinear(Vec3(colour) / colour.a) * colour.a * unseen;
                unseen *= colour.a < 0.9999f ? 1 - colour.a : 0;
            }
            if (unseen > 0) {
                light +=
                    scene.room(directionToWall(scene.sphere, eye, glm::normalize(quad.at(point) - eye))) *
                    unseen;
            }
            view.at(x, y) = toBytes({glass::toSrgb(light), 1});
        }
    }
    return view;
}

Vec3 heroArt(Vec2 point) {
    const float swell = 0.5f + 0.5f * std::sin(point.x / 260 + 1.3f * std::sin(point.y / 310));
    return glm::mix(Vec3(0.14f, 0.22f, 0.38f), Vec3(0.52f, 0.36f, 0.4f), swell) *
           (1.2f - std::min(point.y / 2400, 0.6f));
}

}  // namespace fl::glassd
