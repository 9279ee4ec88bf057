// What glass there should be, as plain data. Lengths are pixels of the panel that the glass backs
// ("px", origin top left) unless a name says otherwise.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/math.h"
#include "graphics/glass/motion.h"

namespace fl::glass {

constexpr size_t kMaxCoverShapes = 8;
constexpr size_t kMaxPlates = 32;
constexpr size_t kMaxEdgeTones = 8;

// sRGB with straight alpha. The default, transparent, means none.
using Colour = Vec4;

// The default fill of Material::Dim.
inline Colour dimFill() {
    return {0, 0, 0, 0.3f};
}

struct RoundRect {
    Vec2 corner;  // Top left.
    Vec2 size;
    float radius = 0;

    Vec2 end() const { return corner + size; }
    Vec2 centre() const { return corner + size * 0.5f; }
    float shortSide() const { return glm::min(size.x, size.y); }
    RoundRect withFittingRadius() const { return {corner, size, glm::clamp(radius, 0.0f, shortSide() / 2)}; }
    RoundRect grownBy(float margin) const { return {corner - margin, size + 2 * margin, radius + margin}; }

    // These three ignore the radius.
    bool overlaps(const RoundRect& other) const {
        return corner.x < other.end().x && corner.y < other.end().y &&  //
               other.corner.x < end().x && other.corner.y < end().y;
    }
    bool encloses(const RoundRect& other) const {
        return corner.x <= other.corner.x && corner.y <= other.corner.y &&  //
               other.end().x <= end().x && other.end().y <= end().y;
    }
    RoundRect joinedWith(const RoundRect& other) const {
        const Vec2 first = glm::min(corner, other.corner);
        return {first, glm::max(end(), other.end()) - first};
    }

    bool operator==(const RoundRect&) const = default;
};

// A parallelogram in the room, in metres. For a surface, `right` and `down` are the steps of one px.
struct Quad {
    Vec3 origin;
    Vec3 right;
    Vec3 down;

    Vec3 at(Vec2 point) const { return origin + right * point.x + down * point.y; }
    Vec3 normal() const { return glm::normalize(glm::cross(down, right)); }  // Toward the viewer.
};

enum class Material {
    Window,
    Panel,
    Thick,
    Liquid,
    Clear,
    Dim,   // A flat fill with a soft edge. Plates and slabs only.
    None,  // A slab that has a cell and casts a shadow, but draws nothing.
};

// How far a piece of glass should have materialized, and how it gets there.
struct Phase {
    float target = 1;
    bool appear = false;                 // Starts at 0 when first shown.
    std::optional<double> sweepSeconds;  // A linear ramp instead of the material's curve; 0 jumps.
    std::optional<double> appearEpoch;   // Unix seconds at which the appearance began.

    bool operator==(const Phase&) const = default;
};

// Opaque glass at the cover's depth.
struct Plate {
    std::string id;
    RoundRect shape;
    Material material = Material::Liquid;
    Phase phase;
    Colour tint;
    Colour fill;
    bool occluder = false;  // Darker and unlit: it stands in for a slab that has lifted off it.
    std::optional<float> contactShadow;
    std::optional<double> exitEpoch;  // Unix seconds from which it fades out.
    double exitSeconds = 0.15;

    bool operator==(const Plate&) const = default;
};

// What shows where a slab's element was cut out of the page.
struct Hole {
    float shadow = 0.35f;
    float shadowDrop = 9;
    float shadowBlur = 27;
    Colour fill;
    std::optional<RoundRect> clip;  // The slab's own rectangle if absent.

    // Top, right, bottom, left; each runs left to right or downward. An empty one uses `fill`.
    std::array<std::vector<Colour>, 4> edges;

    bool operator==(const Hole&) const = default;
};

// Glass under an element that floats in front of the surface. It is drawn into a cell of the atlas.
struct Slab {
    std::string id;
    RoundRect shape;
    bool positioned = true;  // If not, `shape` is a guess and nothing is cast from it.
    Vec2 shift;              // Moves the glass, but not its shadow or hole.
    float depthMetres = 0;
    Material material = Material::Liquid;
    Phase phase;
    Colour tint;
    Colour fill;  // Of Material::Dim.
    std::optional<Hole> hole;

    bool operator==(const Slab&) const = default;
};

// The cover's shapes move to their new places on a spring.
struct Morph {
    Spring spring;
    std::optional<double> startEpoch;

    bool operator==(const Morph&) const = default;
};

struct Surface {
    std::string name;
    IVec2 size;
    bool visible = true;
    bool armed = false;  // Drawn although not visible, so that it is ready when shown.

    // The cover is the union of the shapes.
    std::vector<RoundRect> shapes;
    Material material = Material::Window;
    Phase phase;
    std::optional<Morph> morph;
    float coverDepthMetres = 0;

    std::vector<Plate> plates;
    std::vector<Slab> slabs;
    bool reservesAtlas = false;  // Has room for slabs before the first one comes, so it is never resized.

    bool stereo = false;
    Vec2 crop{0, 1};  // The part of the width that is on show.

    bool operator==(const Surface&) const = default;
};

// The wearer's taste.
struct Look {
    float dial = 0.5f;  // From clear to frosted.
    float refract = 1;
    float frost = 1;
    float light = 1;
    Vec3 hue{1};  // sRGB.
    float hueStrength = 0;

    bool operator==(const Look&) const = default;
};

struct Description {
    Look look;
    bool reduceMotion = false;
    float roomDim = 0;
    std::vector<Surface> surfaces;
};

}  // namespace fl::glass
