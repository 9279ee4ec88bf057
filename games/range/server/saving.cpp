#include "saving.h"

#include "entity.h"

namespace fl::range {
namespace {

// Both maps have an info_landmark of the same name, at what is the same spot to the player.
class LevelChange : public Entity {
public:
    using Entity::Entity;

    void describe(Fields& fields) override {
        Entity::describe(fields);
        fields.text("map", map_);
        fields.text("landmark", landmark_);
    }

    void spawn() override {
        vars.solid = abi::Solid::Trigger;
        vars.effects = abi::effect::kNoDraw;
    }

    void touch(Player& /*player*/) override {
        if (!isDeathmatch()) engine.changeLevel(textOf(map_), textOf(landmark_));
    }

    void addTo(abi::SaveData& save) const {
        const Entity* landmark = findEntity("targetname", textOf(landmark_));
        if (landmark == nullptr || save.adjacentLevelCount == abi::kMaxAdjacentLevels) return;
        abi::AdjacentLevel& level = save.adjacentLevels[save.adjacentLevelCount++];
        level = {.landmark = landmark->vars.edict, .landmarkOrigin = landmark->vars.origin};
        std::string_view(textOf(map_)).copy(level.mapName, sizeof level.mapName - 1);
        std::string_view(textOf(landmark_)).copy(level.landmarkName, sizeof level.landmarkName - 1);
    }

private:
    abi::StringOffset map_ = 0;
    abi::StringOffset landmark_ = 0;
};

void handOver(const Entity& visitor) {
    forEachEntity([&, name = std::string_view(textOf(visitor.vars.globalName))](Entity& resident) {
        if (&resident != &visitor && resident.is(textOf(visitor.vars.className)) &&
            name == textOf(resident.vars.globalName)) {
            resident.takeOver(visitor);
        }
    });
}

}  // namespace

void saveEntity(abi::Edict* edict, abi::SaveData* save) {
    Entity* entity = Entity::of(edict);
    if (entity == nullptr) return;
    abi::SavedEntity& row = save->entities[save->currentEntity];
    row.className = edict->vars.className;
    row.offset = save->used;
    FieldWriter writer(*save);
    entity->describe(writer);
    row.size = save->used - row.offset;
}

// A field that the save lacks keeps its default, and one that we no longer have is passed over.
int restoreEntity(abi::Edict* edict, abi::SaveData* save, abi::Bool global) {
    Entity* entity = Entity::of(edict);
    if (entity == nullptr) return -1;
    std::string_view rest(save->cursor, save->entities[save->currentEntity].size);
    while (rest.ends_with('\0')) {
        const std::string_view key = rest.substr(0, rest.find('\0'));
        rest.remove_prefix(key.size() + 1);
        if (rest.empty()) break;
        FieldReader reader(key, &rest.front(), save);
        entity->describe(reader);
        rest.remove_prefix(rest.find('\0') + 1);
    }

    if (global) {
        handOver(*entity);
        edict->vars.flags |= abi::flag::kKillMe;
    } else {
        entity->appear();
    }
    return 0;
}

void listAdjacentLevels() {
    abi::SaveData& save = *globals->saveData;
    save.adjacentLevelCount = 0;
    forEachEntity([&](Entity& entity) {
        if (const auto* change = dynamic_cast<const LevelChange*>(&entity)) change->addTo(save);
    });
    if (save.entities == nullptr) return;

    const uint32_t everyLevel = (1u << save.adjacentLevelCount) - 1;
    for (abi::SavedEntity& row : std::span(save.entities, save.entityCount)) {
        const Entity* entity = Entity::of(row.edict);
        if (entity == nullptr) continue;
        if (entity->isPlayer()) row.flags |= everyLevel | abi::SavedEntity::kMovable;
        if (entity->vars.globalName != 0) row.flags |= everyLevel | abi::SavedEntity::kGlobal;
    }
}

// NOLINTBEGIN(readability-identifier-naming): maps name these.
RANGE_ENTITY(trigger_changelevel, LevelChange)
RANGE_ENTITY(info_landmark, Entity)
// NOLINTEND(readability-identifier-naming)

}  // namespace fl::range
