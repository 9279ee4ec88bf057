#include "goldsrc/formats/studio_writer.h"

#include "core/base/error.h"
#include "goldsrc/formats/studio_file.h"

namespace fl::goldsrc {
namespace {

// Room for 256 units and a whole turn, either way.
constexpr Keyframe kScale{1 / 128.0f, 1 / 128.0f, 1 / 128.0f, 1 / 4096.0f, 1 / 4096.0f, 1 / 4096.0f};

template <typename Container>
int32_t countOf(const Container& items) {
    return static_cast<int32_t>(items.size());
}

// Appends the record that `convert` makes of each item, after whatever `convert` itself appends.
template <typename Item, typename Convert>
mdl::Table appendTable(FileBuilder& file, const std::vector<Item>& items, const Convert& convert) {
    std::vector<decltype(convert(items[0], 0))> records;
    records.reserve(items.size());
    for (int i = 0; i < countOf(items); ++i) records.push_back(convert(items[i], i));
    file.align();
    return {countOf(records), file.append(records)};
}

void appendRuns(FileBuilder& file, std::span<const int16_t> values) {
    while (!values.empty()) {
        const size_t frames = std::min<size_t>(values.size(), 255);
        size_t stored = frames;
        while (stored > 1 && values[stored - 1] == values[stored - 2]) --stored;
        file.append(mdl::Run{static_cast<uint8_t>(stored), static_cast<uint8_t>(frames)});
        for (const int16_t value : values.first(stored)) file.append(value);
        values = values.subspan(frames);
    }
}

int32_t appendAnimation(FileBuilder& file, const StudioModel& model, int index, const Animator& animator) {
    const Sequence& sequence = model.sequences[index];
    const int boneCount = countOf(model.bones);
    const int32_t start = file.append(std::vector<mdl::Tracks>(sequence.blendCount * boneCount));
    for (int i = 0; animator && i < sequence.blendCount * boneCount; ++i) {
        const auto record = static_cast<int32_t>(start + i * sizeof(mdl::Tracks));
        mdl::Tracks tracks{};
        for (int channel = 0; channel < kChannelCount; ++channel) {
            std::vector<int16_t> values(sequence.frameCount);
            for (int frame = 0; frame < sequence.frameCount; ++frame) {
                const float value = animator({index, i / boneCount, i % boneCount, frame})[channel];
                values[frame] = static_cast<int16_t>(std::lround(value / kScale[channel]));
            }
            if (std::count(values.begin(), values.end(), 0) == sequence.frameCount) continue;
            FL_ASSERT(file.size() - record <= UINT16_MAX);
            tracks[channel] = static_cast<uint16_t>(file.size() - record);
            appendRuns(file, values);
        }
        file.overwrite(record, tracks);
    }
    return start;
}

mdl::Sequence appendSequence(FileBuilder& file, const StudioModel& model, int index,
                             const Animator& animator) {
    const Sequence& sequence = model.sequences[index];
    const auto [x, y, z] = sequence.motionAxes;
    return {
        .name = FixedText<32>(sequence.name),
        .framesPerSecond = sequence.framesPerSecond,
        .flags = sequence.loops ? mdl::kLoops : 0,
        .activity = sequence.activity,
        .activityWeight = 1,
        .events = appendTable(file, sequence.events,
                              [](const AnimationEvent& event, int) {
                                  return mdl::Event{event.frame, event.event, 0,
                                                    FixedText<64>(event.options)};
                              }),
        .frameCount = sequence.frameCount,
        .motionType = (x ? 1 : 0) | (y ? 2 : 0) | (z ? 4 : 0),
        .motionBone = sequence.motionBone,
        .linearMovement = sequence.linearMovement,
        .bounds = sequence.bounds,
        .blendCount = sequence.blendCount,
        .animationOffset = appendAnimation(file, model, index, animator),
        .blendStarts = {sequence.blendRange[0], 0},
        .blendEnds = {sequence.blendRange[1], 0},
    };
}

mdl::Controller controllerRecord(const StudioModel& model, int index) {
    const BoneController& controller = model.controllers[index];
    mdl::Controller record{.type = controller.wraps ? mdl::kWraps : 0,
                           .start = controller.start,
                           .end = controller.end,
                           .input = controller.input};
    for (int bone = 0; bone < countOf(model.bones); ++bone) {
        for (int channel = 0; channel < kChannelCount; ++channel) {
            if (model.bones[bone].controllers[channel] != index) continue;
            record.bone = bone;
            record.type |= 1 << channel;
        }
    }
    return record;
}

mdl::Variant appendVariant(FileBuilder& file, const BodyVariant& variant) {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<uint8_t> bones;
    std::vector<uint8_t> normalBones;
    const mdl::Table meshes = appendTable(file, variant.meshes, [&](const StudioMesh& mesh, int) {
        const mdl::Mesh record{
            countOf(mesh.indices) / 3, file.size(), mesh.skinSlot, {countOf(mesh.vertices), 0}};
        for (size_t i = 0; i < mesh.indices.size(); ++i) {
            if (i % 3 == 0) file.append(int16_t{3});
            const auto index = static_cast<uint16_t>(positions.size() + mesh.indices[i]);
            const Vec2 texel = glm::round(mesh.vertices[mesh.indices[i]].texel);
            file.append(
                mdl::Corner{index, index, static_cast<int16_t>(texel.x), static_cast<int16_t>(texel.y)});
        }
        file.append(int16_t{0});
        for (const StudioVertex& vertex : mesh.vertices) {
            positions.push_back(vertex.position);
            normals.push_back(vertex.normal);
            bones.push_back(vertex.bone);
            normalBones.push_back(vertex.normalBone);
        }
        return record;
    });
    const auto appendVectors = [&](const std::vector<Vec3>& vectors, const std::vector<uint8_t>& owners) {
        const int32_t boneOffset = file.append(owners);
        file.align();
        return mdl::BoundVectors{countOf(vectors), boneOffset, file.append(vectors)};
    };
    return {.name = FixedText<64>(variant.name),
            .meshes = meshes,
            .positions = appendVectors(positions, bones),
            .normals = appendVectors(normals, normalBones)};
}

// Other engines drop all that follows the first texel from memory, so this comes last.
void appendSkins(FileBuilder& file, const StudioModel& model, mdl::Header& header) {
    header.skinSlotCount = countOf(model.skins.front());
    header.skins = {countOf(model.skins), file.size()};
    for (const std::vector<int>& skin : model.skins)
        file.append(std::vector<uint16_t>(skin.begin(), skin.end()));

    header.textures =
        appendTable(file, model.textures, [](const StudioTexture&, int) { return mdl::Texture{}; });
    header.texelOffset = file.size();
    int32_t record = header.textures.offset;
    for (const StudioTexture& texture : model.textures) {
        const int flags = (texture.flatShaded ? mdl::kFlatShaded : 0) | (texture.chrome ? mdl::kChrome : 0) |
                          (texture.fullBright ? mdl::kFullBright : 0) |
                          (texture.additive ? mdl::kAdditive : 0) | (texture.masked ? mdl::kMasked : 0);
        const IndexedImage& image = texture.image;
        file.overwrite(record, mdl::Texture{FixedText<64>(texture.name), flags, image.width, image.height,
                                            file.append(image.indices)});
        file.append(image.palette);
        record += sizeof(mdl::Texture);
    }
}

}  // namespace

Bytes writeStudioModel(const StudioModel& model, const Animator& animator) {
    FileBuilder file;
    mdl::Header header{.magic = mdl::kModelMagic,
                       .version = mdl::kVersion,
                       .eyePosition = model.eyePosition,
                       .movementBounds = model.movementBounds,
                       .clippingBounds = model.clippingBounds,
                       .flags = model.flags};
    file.append(header);
    header.bones = appendTable(file, model.bones, [](const Bone& bone, int) {
        return mdl::Bone{FixedText<32>(bone.name), bone.parent, 0, bone.controllers, bone.rest, kScale};
    });
    header.controllers = appendTable(
        file, model.controllers, [&](const BoneController&, int i) { return controllerRecord(model, i); });
    header.hitboxes = {countOf(model.hitboxes), file.append(model.hitboxes)};
    header.attachments = appendTable(file, model.attachments, [](const Attachment& attachment, int) {
        return mdl::Attachment{.bone = attachment.bone, .position = attachment.position};
    });
    header.sequenceGroups = {1, file.append(mdl::SequenceGroup{FixedText<32>("default")})};
    header.sequences = appendTable(file, model.sequences, [&](const Sequence&, int i) {
        return appendSequence(file, model, i, animator);
    });
    header.bodyParts = appendTable(file, model.bodyParts, [&](const BodyPart& part, int) {
        const mdl::Table variants = appendTable(file, part.variants, [&](const BodyVariant& variant, int) {
            return appendVariant(file, variant);
        });
        return mdl::BodyPart{FixedText<64>(part.name), variants.count, part.base, variants.offset};
    });
    appendSkins(file, model, header);
    header.length = file.size();
    file.overwrite(0, header);
    return file.finish();
}

void addBox(StudioMesh& mesh, const Box& box, int bone, Vec2 textureSize) {
    const auto owner = static_cast<uint8_t>(bone);
    for (const Vec3& normal :
         {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
        const Vec3 up = normal.z == 0 ? Vec3(0, 0, 1) : Vec3(1, 0, 0);
        const Vec3 right = glm::cross(up, normal);
        const auto first = static_cast<uint32_t>(mesh.vertices.size());
        for (const Vec2& corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
            const Vec3 offset = normal + right * (2 * corner.x - 1) + up * (1 - 2 * corner.y);
            mesh.vertices.push_back(
                {box.centre() + offset * box.size() / 2.0f, normal, corner * textureSize, owner, owner});
        }
        for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
    }
}

StudioModel boxModel(const Box& box, const IndexedImage& skin) {
    StudioMesh mesh;
    addBox(mesh, box, 0, Vec2(skin.width, skin.height));
    StudioModel model;
    model.bones = {{.name = "root"}};
    model.hitboxes = {{.bounds = box}};
    model.sequences = {{.name = "idle", .framesPerSecond = 1, .bounds = box}};
    model.bodyParts = {{.name = "body", .variants = {{.name = "box", .meshes = {mesh}}}}};
    model.textures = {{.name = "skin", .image = skin}};
    model.skins = {{0}};
    return model;
}

}  // namespace fl::goldsrc
