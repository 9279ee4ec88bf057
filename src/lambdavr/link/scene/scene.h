// What one frame shows, as plain data. The game makes a Scene and never changes it; the display thread
// may draw it several times, from fresh eye poses. Lengths are map units, and colours are gamma-encoded.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x4.hpp>

#include "goldsrc/abi/constants.h"
#include "lambdavr/link/scene/quads.h"

namespace fl::scene {

using abi::kLightStyleCount;

// The brightness of each light style. Normal is 1.
using LightStyles = std::array<float, kLightStyleCount>;

constexpr LightStyles normalLightStyles() {
    LightStyles styles{};
    styles.fill(1);
    return styles;
}

// As gfx/env has them: rt (+x), lf (-x), bk (+y), ft (-y), up and dn.
using SkyBox = std::array<Image, 6>;

// All that scenes of one level can show. They share it until a model is added or the sky changes.
struct Assets {
    std::vector<goldsrc::ModelPtr> models;  // The world is the first.
    std::string skyName;                    // Empty if the map shows no sky.
    std::shared_ptr<const SkyBox> sky;      // The front end reads it.

    const goldsrc::Bsp& world() const { return *models.front()->bsp; }
};

// How a thing joins what is behind it. Holes in a masked texture stay holes in all of these.
enum class Blend : uint8_t {
    Opaque,
    Translucent,
    Additive,
    Tinted,  // Brushes only: translucent, with the colour in place of the texture.
};

struct Look {
    Blend blend = Blend::Opaque;
    Vec3 colour{1};     // Multiplies the texture. Opaque brushes and sky ignore it.
    float opacity = 1;  // Opaque ignores it.
};

// Premultiplied. With an alpha of 0 it adds, so one blend state serves every render mode.
inline Vec4 tintOf(const Look& look) {
    if (look.blend == Blend::Opaque) return {look.colour, 1};
    return {look.colour * look.opacity, look.blend == Blend::Additive ? 0 : look.opacity};
}

// How a brush model's textures and water move.
struct SurfaceMotion {
    bool toggled = false;   // Shows the "+a" frames of a "+0" texture, and the reverse.
    float scrollSpeed = 0;  // Of "scroll" textures, in texels a second.
    float waveHeight = 0;   // The entity's `scale`.
};

// How far waves move water up and down.
inline float waveReach(float waveHeight) {
    return 14.4f * glm::abs(waveHeight);
}

// In each kind of instance, `model` is one of the scene's Assets.
struct BrushInstance {
    const goldsrc::Model* model = nullptr;
    Pose pose;
    Look look;
    SurfaceMotion motion;
    float highlight = 0;  // Up to 1: it is within reach, and can be used.
};

// From a bone's frame to the map's: `Vec4(point, 1) * bone`. It may scale.
using BoneMatrix = glm::mat3x4;

// One directional light and an ambient term, each from 0 to 1.
struct ModelLight {
    Vec3 direction{0, 0, -1};  // The way that it travels.
    Vec3 colour{1};
    float ambient = 1;
    float direct = 0;
};

// What is held was placed by the hand's pose as the game saw it. The renderer moves it to where the hand is
// by the time of drawing.
enum class Holder : uint8_t { Nobody, LeftHand, RightHand };

struct StudioInstance {
    const goldsrc::Model* model = nullptr;
    uint32_t firstBone = 0;  // Into Scene::bones.
    Box bounds;              // Round all that it draws.
    int body = 0;
    int skin = 0;
    ModelLight light;
    Look look;
    bool inFront = false;  // A weapon on a flat screen, which must not sink into walls.
    Holder holder = Holder::Nobody;
    float highlight = 0;  // Up to 1: it is within reach, and can be used.

    // A glow shell is the model again, grown by its thickness, with this picture as chrome all over.
    Picture shell;
    float shellThickness = 0;
};

// Mappers sink glows into their lamps. One that is no deeper than this still shows.
constexpr float kGlowBurial = 8;

struct SpriteInstance {
    const goldsrc::Model* model = nullptr;
    Vec3 origin;
    Vec3 angles;  // In degrees. Oriented sprites use all three, and parallel ones the roll.
    int frame = 0;
    float scale = 1;
    Look look;
    bool glow = false;  // Shines over the things around it.
};

// It adds (radius - distance) / 255 of its colour to the lightmaps. Models have it in their own light.
struct PointLight {
    Vec3 origin;
    float radius = 0;
    Vec3 colour;
};

struct Fog {
    Vec3 colour;
    float start = 0;  // If `end` is farther, it thickens evenly between the two.
    float end = 0;
    float density = 0;  // And it leaves exp(-density * distance) of what is behind it.
    bool coversSky = true;

    bool exists() const { return end > start || density > 0; }
};

// Both eyes look along a gun, from one point.
struct Scope {
    Pose eye;
    float magnification = 1;  // At 1 there is no scope.
};

struct Scene {
    std::shared_ptr<const Assets> assets;  // Null while there is no level, which shows black.
    double time = 0;                       // The game's, in seconds.
    LightStyles lightStyles = normalLightStyles();
    SurfaceMotion worldMotion;

    std::vector<BrushInstance> brushes;
    std::vector<StudioInstance> studioModels;
    std::vector<BoneMatrix> bones;
    std::vector<SpriteInstance> sprites;
    std::vector<Quad> shadows;                  // On floors, under all else that blends.
    std::vector<Quad> effects;                  // Particles, beams and the game's own triangles, in order.
    std::array<std::vector<Quad>, 2> held;      // Effects that go with the left and the right hand.
    std::shared_ptr<const DecalPieces> decals;  // May be null. Scenes share it until a decal comes or goes.
    std::vector<PointLight> lights;
    Fog fog;
    Fade fade;
    Scope scope;

    // The view is clear out to this angle from straight ahead, and black a little beyond. At 0 all is black.
    float clearDegrees = 180;

    Hud hud;
};

inline BoneMatrix matrixOf(const Pose& pose) {
    const Mat3 rows = glm::mat3_cast(glm::conjugate(pose.orientation));
    return {Vec4(rows[0], pose.position.x), Vec4(rows[1], pose.position.y), Vec4(rows[2], pose.position.z)};
}

// Round `box` after it has been moved by `matrix`.
inline Box transformed(const Box& box, const BoneMatrix& matrix) {
    const Vec3 centre = Vec4(box.centre(), 1) * matrix;
    const Vec3 reach = Vec4(box.size() * 0.5f, 0) *
                       BoneMatrix(glm::abs(matrix[0]), glm::abs(matrix[1]), glm::abs(matrix[2]));
    return {centre - reach, centre + reach};
}

}  // namespace fl::scene
