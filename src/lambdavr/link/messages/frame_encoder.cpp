#include "lambdavr/link/messages/frame_encoder.h"

#include <unordered_set>

#include "lambdavr/link/messages/fields.h"

namespace fl::link {
namespace {

ModelSource sourceOf(const goldsrc::Model& model) {
    using enum ModelSource::Kind;
    if (model.bsp) return {&model, Map, model.bsp->name, static_cast<uint32_t>(model.submodel)};
    if (!model.generated) return {&model, File, model.name};
    if (model.sprite) return {&model, Sprite, model.name, 0, serial::encode(*model.sprite)};
    return {&model, Studio, model.name, 0, model.studio->files.front()};
}

AssetList listOf(const scene::Assets& assets, const scene::Assets* before) {
    std::unordered_set<const goldsrc::Model*> known;
    if (before != nullptr) {
        for (const goldsrc::ModelPtr& model : before->models) known.insert(model.get());
    }
    AssetList list{.skyName = assets.skyName};
    for (const goldsrc::ModelPtr& model : assets.models)
        list.models.push_back(known.contains(model.get()) ? ModelSource{model.get()} : sourceOf(*model));
    return list;
}

}  // namespace

ByteSpan FrameEncoder::encode(const GameFrame& frame) {
    writer_.clear();
    writer_(frame, frame.scene != nullptr);
    if (frame.scene) write(*frame.scene);
    return writer_.written();
}

void FrameEncoder::write(const scene::Scene& scene) {
    writer_(scene.assets != nullptr);
    if (!scene.assets) return;

    const bool newAssets = scene.assets != assets_;
    const bool newDecals = newAssets || scene.decals != decals_;
    writer_(newAssets, newDecals);
    if (newAssets) writer_(listOf(*scene.assets, assets_.get()));
    const scene::DecalPieces none;
    if (newDecals) writer_(scene.decals ? *scene.decals : none);
    writer_(scene);
    assets_ = scene.assets;
    decals_ = scene.decals;
}

}  // namespace fl::link
