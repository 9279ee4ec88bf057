// A studio model, MDL version 10. Once read, every index in it is in range, every number is finite and
// every animation covers its sequence. That holds for the file image too.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/base/files.h"
#include "core/base/math.h"
#include "goldsrc/formats/indexed_image.h"

namespace fl::goldsrc {

constexpr int kMaxBones = 128;
constexpr int kChannelCount = 6;  // A bone moves along x, y and z, and turns about them (in radians).
constexpr int kMouthInput = 4;

struct Bone {
    std::string name;
    int parent = -1;  // An earlier bone, or -1.
    std::array<float, kChannelCount> rest{};
    std::array<float, kChannelCount> scale{};                            // Of an animation's values.
    std::array<int, kChannelCount> controllers{-1, -1, -1, -1, -1, -1};  // Into StudioModel::controllers.
};

struct BoneController {
    int input = 0;       // Which of the entity's four controllers drives it, or kMouthInput.
    bool turns = false;  // `start` and `end` are degrees if so, else units.
    bool wraps = false;  // A full circle from `start`.
    float start = 0;
    float end = 0;
};

struct Hitbox {
    int bone = 0;
    int group = 0;
    Box bounds;
};

struct Attachment {
    int bone = 0;
    Vec3 position;
};

struct AnimationEvent {
    int frame = 0;
    int event = 0;
    std::string options;
};

struct Sequence {
    std::string name;
    float framesPerSecond = 0;
    int frameCount = 1;  // At least 1.
    int blendCount = 1;  // At least 1.
    Vec2 blendRange;     // What the first and the last stand for, such as degrees of pitch.
    bool loops = false;
    int activity = 0;
    Box bounds;
    std::vector<AnimationEvent> events;

    // The entity does the moving, so the motion bone stays at zero along these axes.
    int motionBone = 0;
    std::array<bool, 3> motionAxes{};
    Vec3 linearMovement;

    size_t animationOffset = 0;  // For StudioModel::keysAt.
    int animationFile = 0;
};

struct StudioTexture {
    std::string name;
    bool flatShaded = false;
    bool chrome = false;
    bool fullBright = false;
    bool additive = false;
    bool masked = false;
    IndexedImage image;
};

struct StudioVertex {
    Vec3 position;  // In the frame of `bone`.
    Vec3 normal;    // In the frame of `normalBone`.
    Vec2 texel;     // Divide by the size of the texture.
    uint8_t bone = 0;
    uint8_t normalBone = 0;
};

struct StudioMesh {
    int skinSlot = 0;  // See StudioModel::textureOf.
    std::vector<StudioVertex> vertices;
    std::vector<uint32_t> indices;  // Triangles, clockwise from outside.
};

// One of the choices for a body part: a head, or a hand with or without its gun.
struct BodyVariant {
    std::string name;
    std::vector<StudioMesh> meshes;
};

struct BodyPart {
    std::string name;
    int base = 1;                       // At least 1.
    std::vector<BodyVariant> variants;  // At least one.

    // Which one an entity's `body` selects.
    size_t variantFor(int body) const { return static_cast<unsigned>(body) / base % variants.size(); }
};

// A channel's value at one frame and the next, in units of Bone::scale.
struct KeyPair {
    int16_t current = 0;
    int16_t next = 0;
};

struct StudioModel {
    // Game libraries parse files[0] in place. The others hold sequence groups.
    std::vector<Bytes> files;

    int flags = 0;  // Trails and the like: the header's field.
    Vec3 eyePosition;
    Box movementBounds;  // Both are often zero. Sequences have bounds of their own.
    Box clippingBounds;

    std::vector<Bone> bones;
    std::vector<BoneController> controllers;
    std::vector<Hitbox> hitboxes;
    std::vector<Attachment> attachments;
    std::vector<Sequence> sequences;  // At least one.

    std::vector<BodyPart> bodyParts;
    std::vector<StudioTexture> textures;  // At least one.
    std::vector<std::vector<int>> skins;  // At least one. For each slot, a texture.

    // An index into `textures`. A skin that the model lacks counts as the first.
    int textureOf(const StudioMesh& mesh, int skin) const {
        return skins[static_cast<size_t>(skin) < skins.size() ? skin : 0][mesh.skinSlot];
    }

    // The arguments must be in range. At the last frame, `next` is `current`.
    std::array<KeyPair, kChannelCount> keysAt(const Sequence& sequence, int blend, int bone, int frame) const;
};

// Gives the contents of a file beside the model ("models/manT.mdl", "models/man01.mdl"), or throws.
using ReadCompanion = std::function<Bytes(const std::string& fileName)>;

StudioModel parseStudioModel(Bytes file, std::string_view fileName, const ReadCompanion& readCompanion);

}  // namespace fl::goldsrc
