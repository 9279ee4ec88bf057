#include "lambdavr/game/client/entities/level_assets.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/base/error.h"

namespace fl::client {
namespace {

bool showsSky(const goldsrc::Bsp& bsp) {
    return std::ranges::any_of(bsp.faces, [&](const goldsrc::Face& face) {
        return bsp.textureOf(face).kind == goldsrc::TextureKind::Sky;
    });
}

// "*3" is the third of the map's brush models. Null if the map has no such one.
goldsrc::ModelPtr brushModel(std::span<const goldsrc::ModelPtr> map, std::string_view name) {
    size_t number = map.size();
    std::from_chars(name.data() + 1, name.data() + name.size(), number);
    return number < map.size() ? map[number] : nullptr;
}

}  // namespace

void LevelAssets::addModels(const protocol::LevelInfo& level, scene::Assets& assets) {
    FL_ASSERT(level.models.size() > 1);
    const std::vector<goldsrc::ModelPtr> map = cache_.loadMap(level.models[1], level.mapFile);
    for (const std::string& name : std::span(level.models).subspan(byIndex_.size())) {
        const goldsrc::ModelPtr model = name == level.models[1] ? map.front()
                                        : name.starts_with('*') ? brushModel(map, name)
                                                                : cache_.load(name);
        byIndex_.push_back(model.get());
        if (model) assets.models.push_back(model);
    }
}

void LevelAssets::include(std::span<const goldsrc::ModelPtr> own) {
    const auto added = own.subspan(std::exchange(ownCount_, own.size()));
    if (added.empty()) return;
    scene::Assets assets = *assets_;
    assets.models.insert(assets.models.end(), added.begin(), added.end());
    assets_ = std::make_shared<scene::Assets>(std::move(assets));
}

void LevelAssets::update(const protocol::Snapshot& snapshot) {
    const bool newModels = snapshot.level->models.size() > byIndex_.size();
    const bool newSky = !assets_ || snapshot.sky.name != skyName_;
    if (!newModels && !newSky) return;

    scene::Assets assets = assets_ ? *assets_ : scene::Assets{};
    addModels(*snapshot.level, assets);
    if (newSky) {
        skyName_ = snapshot.sky.name;
        if (showsSky(assets.world())) assets.skyName = skyName_.empty() ? "desert" : skyName_;
    }
    assets_ = std::make_shared<scene::Assets>(std::move(assets));
}

}  // namespace fl::client
