#include "goldsrc/formats/studio.h"

#include "core/base/error.h"
#include "goldsrc/formats/studio_file.h"

namespace fl::goldsrc {
namespace {

constexpr int kMaxControllers = 64;
constexpr int kMaxHitboxes = 512;
constexpr int kMaxAttachments = 512;

void readControllers(const FileView& file, const mdl::Header& header, StudioModel& model) {
    for (const auto& record :
         mdl::readTable<mdl::Controller>(file, header.controllers, kMaxControllers, "controllers")) {
        file.require(record.input >= 0 && isSane(record.start) && isSane(record.end), "controllers");
        model.controllers.push_back({std::min(record.input, kMouthInput),
                                     (record.type & mdl::kTurningChannels) != 0,
                                     (record.type & mdl::kWraps) != 0, record.start, record.end});
    }
}

void readBones(const FileView& file, const mdl::Header& header, StudioModel& model) {
    for (const auto& record : mdl::readTable<mdl::Bone>(file, header.bones, kMaxBones, "bones")) {
        file.require(record.parent == -1 || isIndex(record.parent, model.bones.size()), "bones");
        for (int channel = 0; channel < kChannelCount; ++channel) {
            const int controller = record.controllers[channel];
            file.require(isSane(record.rest[channel]) && isSane(record.scale[channel]) &&
                             (controller == -1 || isIndex(controller, model.controllers.size())),
                         "bones");
        }
        model.bones.push_back(
            {record.name.text(), record.parent, record.rest, record.scale, record.controllers});
    }
}

void readBoneFittings(const FileView& file, const mdl::Header& header, StudioModel& model) {
    model.hitboxes = mdl::readTable<Hitbox>(file, header.hitboxes, kMaxHitboxes, "hitboxes");
    for (const Hitbox& hitbox : model.hitboxes) {
        file.require(isIndex(hitbox.bone, model.bones.size()) && isSane(hitbox.bounds), "hitboxes");
    }
    for (const auto& record :
         mdl::readTable<mdl::Attachment>(file, header.attachments, kMaxAttachments, "attachments")) {
        file.require(isIndex(record.bone, model.bones.size()) && isSane(record.position), "attachments");
        model.attachments.push_back({record.bone, record.position});
    }
}

}  // namespace

mdl::Header mdl::readHeader(const FileView& file) {
    const auto header = file.record<Header>(0, "first bytes");
    if (header.magic != kModelMagic || header.version != kVersion) {
        fail("{} is not a Half-Life model (MDL version 10)", file.name());
    }
    return header;
}

std::string mdl::companionName(const FileView& file, std::string_view suffix) {
    return fl::format("{}{}.mdl", file.name().substr(0, file.name().rfind('.')), suffix);
}

StudioModel parseStudioModel(Bytes file, std::string_view fileName, const ReadCompanion& readCompanion) {
    StudioModel model;
    const size_t fileBytes = file.size();
    const mdl::Header header = mdl::readHeader({file, fileName});
    mdl::padForGameLibraries(file, fileName);
    const FileView view(ByteSpan(model.files.emplace_back(std::move(file))).first(fileBytes), fileName);
    view.require(isSane(header.eyePosition) && isSane(header.movementBounds) && isSane(header.clippingBounds),
                 "bounds");
    model.flags = header.flags;
    model.eyePosition = header.eyePosition;
    model.movementBounds = header.movementBounds;
    model.clippingBounds = header.clippingBounds;

    readControllers(view, header, model);
    readBones(view, header, model);
    readBoneFittings(view, header, model);
    mdl::readSequences(view, header, readCompanion, model);
    mdl::readBodies(view, header, readCompanion, model);
    return model;
}

}  // namespace fl::goldsrc
