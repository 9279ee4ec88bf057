#include "lambdavr/game/client/entities/generated_model.h"

#include "goldsrc/formats/studio_writer.h"

namespace fl::client {

goldsrc::ModelPtr generatedModel(std::string name, const goldsrc::StudioModel& model) {
    auto studio = std::make_unique<goldsrc::StudioModel>(
        goldsrc::parseStudioModel(goldsrc::writeStudioModel(model), name, {}));
    return std::make_shared<goldsrc::Model>(
        goldsrc::Model{.name = std::move(name), .generated = true, .studio = std::move(studio)});
}

goldsrc::StudioModel stillCopyOf(const goldsrc::StudioModel& model) {
    goldsrc::StudioModel copy{.sequences = {{.name = "still"}},
                              .bodyParts = model.bodyParts,
                              .textures = model.textures,
                              .skins = model.skins};
    for (const goldsrc::Bone& bone : model.bones) copy.bones.push_back({bone.name, bone.parent});
    return copy;
}

}  // namespace fl::client
