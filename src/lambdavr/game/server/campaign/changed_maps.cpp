#include "lambdavr/game/server/campaign/changed_maps.h"

#include <algorithm>

#include "core/base/error.h"
#include "lambdavr/game/server/engine/engine.h"
#include "lambdavr/link/saves/kept_map.h"

namespace fl::server::inline FL_WIDTH {
namespace {

size_t brushModelsOf(const saves::SavedLevel& level) {
    return std::ranges::count_if(level.models, [](const std::string& name) { return name.starts_with('*'); });
}

bool isAlike(const Box& first, const Box& second) {
    constexpr float kUnits = 0.5f;
    return glm::distance(first.min, second.min) < kUnits && glm::distance(first.max, second.max) < kUnits;
}

// Whether the map accounts for each restored entity. The other way round nothing can be told, as entities go
// in play. Nor can those without a name or brushes be told from what the game has made.
bool accountsForEntities(Engine& engine, const goldsrc::Bsp& map) {
    std::map<std::string_view, std::string_view> classOfModel;
    std::set<std::string_view> words;
    for (const goldsrc::MapEntity& entity : map.entities) {
        classOfModel[entity.value("model")] = entity.value("classname");
        for (const goldsrc::KeyValue& pair : entity.pairs) words.insert(pair.value);
    }
    const StringPool& strings = engine.game.strings;
    return std::ranges::all_of(engine.entities.slots(), [&](const Edict& entity) {
        if (entity.free) return true;
        const std::string_view name = strings.at(entity.vars.targetName);
        const std::string_view model = strings.at(entity.vars.model);
        if (!name.empty() && !words.contains(name)) return false;
        const goldsrc::Model* brushes = engine.resources.model(entity.vars.modelIndex);
        return !model.starts_with('*') || !brushes ||
               (classOfModel[model] == strings.at(entity.vars.className) &&
                isAlike(entity.vars.bounds, brushes->bounds));
    });
}

}  // namespace

LoadedMap loadMapOf(Engine& engine, const saves::SavedLevel& level) {
    const std::string kept = saves::keptMapFile(level.mapChecksum);
    try {
        LoadedMap map = loadMap(engine, level.map);
        if (map.bsp().checksum == level.mapChecksum || !engine.files.exists(kept)) return map;
    } catch (const Error&) {
        if (!engine.files.exists(kept)) throw;
    }
    return loadMap(engine, level.map, kept);
}

std::optional<saves::RestoredSections> restoreIfItFits(Engine& engine, const LoadedMap& map,
                                                       const saves::SavedLevel& level,
                                                       WithPlayer withPlayer) {
    const bool unchanged = map.bsp().checksum == level.mapChecksum;
    if (unchanged || brushModelsOf(level) + 1 == map.models.size()) {
        // Only the library can read its entities, so they are compared once it has.
        saves::RestoredSections kept = restoreLevel(engine, level, withPlayer);
        if (unchanged || accountsForEntities(engine, map.bsp())) return kept;
        const auto startSpot = engine.game.globals.startSpot;
        endLevel(engine);
        beginLevel(engine, map);
        engine.game.globals.startSpot = startSpot;
    }
    engine.ask({Request::Kind::MapChanged});
    return std::nullopt;
}

}  // namespace fl::server::inline FL_WIDTH
