// The records of an MDL file, and the steps that turn them into a StudioModel.
#pragma once

#include "goldsrc/files/file_view.h"
#include "goldsrc/formats/studio.h"

namespace fl::goldsrc::mdl {

constexpr Magic kModelMagic{'I', 'D', 'S', 'T'};
constexpr Magic kSequenceMagic{'I', 'D', 'S', 'Q'};
constexpr int kVersion = 10;

constexpr int kMaxSequences = 4096;
constexpr int kMaxBodyParts = 256;

constexpr int kLoops = 1;  // Sequence::flags

// Controller::type and Sequence::motionType have one bit for each channel, and this.
constexpr int kWraps = 0x8000;
constexpr int kTurningChannels = 0x38;

// Texture::flags
constexpr int kFlatShaded = 0x01;
constexpr int kChrome = 0x02;
constexpr int kFullBright = 0x04;
constexpr int kAdditive = 0x20;
constexpr int kMasked = 0x40;

struct Table {
    int32_t count;
    int32_t offset;
};

struct Header {
    Magic magic;
    int32_t version;
    FixedText<64> name;
    int32_t length;
    Vec3 eyePosition;
    Box movementBounds;
    Box clippingBounds;
    int32_t flags;
    Table bones;
    Table controllers;
    Table hitboxes;
    Table sequences;
    Table sequenceGroups;
    Table textures;
    int32_t texelOffset;
    int32_t skinSlotCount;
    Table skins;
    Table bodyParts;
    Table attachments;
    std::array<int32_t, 4> unused;
    Table transitions;  // A square of bytes, `count` on a side.
};

struct Bone {
    FixedText<32> name;
    int32_t parent;
    int32_t flags;
    std::array<int32_t, kChannelCount> controllers;
    std::array<float, kChannelCount> rest;
    std::array<float, kChannelCount> scale;
};

struct Controller {
    int32_t bone;
    int32_t type;
    float start;
    float end;
    int32_t rest;
    int32_t input;
};

struct SequenceGroup {
    FixedText<32> label;
    FixedText<64> fileName;
    std::array<int32_t, 2> unused;
};

struct Sequence {
    FixedText<32> name;
    float framesPerSecond;
    int32_t flags;
    int32_t activity;
    int32_t activityWeight;
    Table events;
    int32_t frameCount;
    Table pivots;
    int32_t motionType;
    int32_t motionBone;
    Vec3 linearMovement;
    std::array<int32_t, 2> unused;
    Box bounds;
    int32_t blendCount;
    int32_t animationOffset;  // One Tracks for each bone of each blend.
    std::array<int32_t, 2> blendTypes;
    Vec2 blendStarts;
    Vec2 blendEnds;
    int32_t blendParent;
    int32_t group;
    int32_t entryNode;
    int32_t exitNode;
    int32_t nodeFlags;
    int32_t nextSequence;
};

struct Event {
    int32_t frame;
    int32_t event;
    int32_t type;
    FixedText<64> options;
};

// For each channel, how far from this record its runs start. Zero if it stays at rest.
using Tracks = std::array<uint16_t, kChannelCount>;

// Followed by `stored` values of 16 bits, the last of which holds for the remaining frames.
struct Run {
    uint8_t stored;
    uint8_t frames;
};

struct Attachment {
    FixedText<32> name;
    int32_t type;
    int32_t bone;
    Vec3 position;
    std::array<Vec3, 3> unused;
};

struct Texture {
    FixedText<64> name;
    int32_t flags;
    int32_t width;
    int32_t height;
    int32_t offset;  // The palette follows the picture.
};

struct BodyPart {
    FixedText<64> name;
    int32_t variantCount;
    int32_t base;
    int32_t variantOffset;
};

struct BoundVectors {
    int32_t count;
    int32_t boneOffset;
    int32_t offset;
};

struct Variant {
    FixedText<64> name;
    int32_t type;
    float radius;
    Table meshes;
    BoundVectors positions;
    BoundVectors normals;
    Table unused;
};

struct Mesh {
    int32_t triangleCount;
    int32_t stripOffset;  // A count of Corners, negative for a fan; the Corners; and so on until a zero.
    int32_t skinSlot;
    Table normals;
};

struct Corner {
    uint16_t position;
    uint16_t normal;
    int16_t s;
    int16_t t;

    bool operator==(const Corner&) const = default;
};

static_assert(sizeof(Header) == 244 && sizeof(Bone) == 112 && sizeof(Hitbox) == 32 &&
              sizeof(Sequence) == 176 && sizeof(Event) == 76 && sizeof(Attachment) == 88 &&
              sizeof(Variant) == 112);

template <typename T>
std::vector<T> readTable(const FileView& file, Table table, int most, const char* what) {
    return file.records<T>(table.offset, table.count, most, what);
}

Header readHeader(const FileView& file);

// "models/man.mdl" and "T" give "models/manT.mdl".
std::string companionName(const FileView& file, std::string_view suffix);

// It changes the header, which other records may overlap, so it comes before they are checked.
void padForGameLibraries(Bytes& image, std::string_view name);

// Both need the model's bones.
void readSequences(const FileView& file, const Header& header, const ReadCompanion& readCompanion,
                   StudioModel& model);
void readBodies(const FileView& file, const Header& header, const ReadCompanion& readCompanion,
                StudioModel& model);

}  // namespace fl::goldsrc::mdl
