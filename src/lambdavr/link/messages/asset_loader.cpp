#include "lambdavr/link/messages/asset_loader.h"

#include <algorithm>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/log_history.h"
#include "lambdavr/link/messages/fields.h"
#include "lambdavr/link/scene/sky.h"

namespace fl::link {
namespace {

// The server's, with the map, and a third as much again for the client's own.
constexpr size_t kMaxModels = 12288;
constexpr size_t kMaxBytes = goldsrc::kMaxFileBytes + (goldsrc::kMaxLevelModelMegabytes << 20) * 4 / 3;

bool isWhole(const goldsrc::SpriteFrame& frame) {
    const goldsrc::IndexedImage& image = frame.image;
    return std::min(image.width, image.height) > 0 &&
           std::max(image.width, image.height) <= goldsrc::kMaxTextureSide &&
           std::ssize(image.indices) == int64_t{image.width} * image.height;
}

goldsrc::Model spriteIn(ByteSpan bytes) {
    auto sprite = serial::decode<goldsrc::Sprite>(bytes);
    if (sprite.frames.empty() || !std::ranges::all_of(sprite.frames, isWhole))
        fail("a sprite in it is damaged");
    return {.sprite = std::make_unique<goldsrc::Sprite>(std::move(sprite))};
}

goldsrc::Model studioIn(Bytes file) {
    const auto noCompanion = [](const std::string&) -> Bytes { fail("a model in it is not whole"); };
    return {.studio = std::make_unique<goldsrc::StudioModel>(
                goldsrc::parseStudioModel(std::move(file), "a model in it", noCompanion))};
}

}  // namespace

// The cache keeps a stand-in for good, so all missing files share one of each kind.
goldsrc::ModelPtr AssetLoader::file(std::string_view name) {
    const LogMute mute;
    if (files_.exists(name)) return cache_.load(name);
    return cache_.load(toLower(name).ends_with(".spr") ? ":.spr" : ":.mdl");
}

goldsrc::ModelPtr AssetLoader::modelOf(ModelSource source) {
    switch (source.kind) {
        case ModelSource::Kind::Known:
            if (const auto known = byId_.find(source.id); known != byId_.end()) return known->second;
            break;
        case ModelSource::Kind::File: return file(source.name);
        case ModelSource::Kind::Map: {
            const LogMute mute;
            const std::vector<goldsrc::ModelPtr> map = cache_.loadMap(source.name);
            if (source.submodel < map.size()) return map[source.submodel];
            break;
        }
        case ModelSource::Kind::Sprite: return std::make_shared<goldsrc::Model>(spriteIn(source.bytes));
        case ModelSource::Kind::Studio:
            return std::make_shared<goldsrc::Model>(studioIn(std::move(source.bytes)));
    }
    fail("it names a model that does not exist");
}

void AssetLoader::load(AssetList list) {
    if (list.models.size() > kMaxModels) fail("it has over {} models", kMaxModels);
    scene::Assets assets{.skyName = std::move(list.skyName)};
    decltype(byId_) byId;
    std::unordered_set<const void*> counted;
    size_t bytes = 0;
    for (ModelSource& source : list.models) {
        const goldsrc::Model* id = source.id;
        const goldsrc::ModelPtr& model = assets.models.emplace_back(byId[id] = modelOf(std::move(source)));
        if (counted.insert(model->bsp ? static_cast<const void*>(model->bsp.get()) : model.get()).second)
            bytes += bytesOf(*model);
        if (bytes > kMaxBytes) fail("its models take over {} MB", kMaxBytes >> 20);
    }
    if (assets.models.empty() || !assets.models.front()->bsp) fail("it has no map");

    if (assets_ && assets_->skyName == assets.skyName) {
        assets.sky = assets_->sky;
    } else {
        assets.sky = std::make_shared<scene::SkyBox>(
            assets.skyName.empty() ? scene::plainSky() : scene::loadSky(files_, assets.skyName));
    }
    assets_ = std::make_shared<scene::Assets>(std::move(assets));
    byId_ = std::move(byId);
    lastFound_ = {};
    expectedBytes_ = 0;
    cache_.dropUnused();
}

void AssetLoader::expect(std::string_view name) {
    if (expectedBytes_ < kMaxBytes) expectedBytes_ += bytesOf(*file(name));
}

const goldsrc::Model* AssetLoader::find(const goldsrc::Model* id) {
    if (id != lastFound_.first) {
        const auto found = byId_.find(id);
        lastFound_ = {id, found != byId_.end() && id != nullptr ? found->second.get() : nullptr};
    }
    return lastFound_.second;
}

}  // namespace fl::link
