// The engine functions that make, find and describe entities.
#include <algorithm>

#include "core/base/log.h"
#include "lambdavr/game/server/bridge/bridge.h"
#include "lambdavr/game/server/engine/engine.h"
#include "lambdavr/game/server/party/scenes.h"

namespace fl::server::inline FL_WIDTH::bridge {
namespace {

Edict* createEntity() {
    Edict* entity = engine().entities.create();
    engine().player().aim.noteCreated(entity);
    engine().attacks.noteCreated(entity);
    return entity;
}

Edict* createNamedEntity(abi::StringOffset className) {
    Entities& entities = engine().entities;
    Edict* entity = createEntity();
    if (!entity || entities.construct(*entity, className)) return entity;
    entities.remove(*entity);
    return nullptr;
}

// A player's slot can be had before they have joined: games walk the array from there.
Edict* entityAtIndex(int index) {
    Entities& entities = engine().entities;
    if (index < 0 || index >= entities.count()) return nullptr;
    Edict& entity = entities[index];
    return index == 0 || entities.isPlayerSlot(index) || entity.privateData ? &entity : nullptr;
}

// A map cannot hold a line break in a value, so it writes \n.
abi::StringOffset allocateString(const char* text) {
    if (textOf(text).find("\\n") == std::string_view::npos) return engine().game.intern(textOf(text));
    std::string unescaped;
    for (std::string_view rest = text; !rest.empty();) {
        const bool isBreak = rest.starts_with("\\n");
        unescaped += isBreak ? '\n' : rest.front();
        rest.remove_prefix(isBreak ? 2 : 1);
    }
    return engine().game.intern(unescaped);
}

void setModel(Edict* entity, const char* name) {
    if (!isLive(entity) || entity == &engine().entities.world()) return;
    entity->vars.modelIndex = engine().resources.modelIndex(textOf(name));
    entity->vars.model = engine().game.intern(textOf(name));
    const goldsrc::Model* model = engine().resources.modelOf(*entity);
    engine().contacts.resize(*entity, model && !model->studio ? model->bounds : Box{});
}

// The client goes on showing it, and its slot is freed.
void makeStatic(Edict* entity) {
    if (!isLive(entity)) return;
    EntityVars& vars = entity->vars;
    const auto level = [](float value) {
        return static_cast<uint8_t>(glm::clamp(tamed(value), 0.0f, 255.0f));
    };
    engine().resources.addStaticEntity({
        .type = abi::EntityState::kNormal,
        .origin = vars.origin,
        .angles = vars.angles,
        .modelIndex = vars.modelIndex,
        .sequence = vars.sequence,
        .frame = vars.frame,
        .skin = static_cast<int16_t>(vars.skin),
        .effects = vars.effects,
        .scale = vars.scale,
        .renderMode = vars.renderMode,
        .renderAmount = level(vars.renderAmount),
        .renderColour = {level(vars.renderColour.r), level(vars.renderColour.g), level(vars.renderColour.b)},
        .renderFx = vars.renderFx,
        .frameRate = vars.frameRate,
        .body = vars.body,
    });
    vars.flags |= flag::kKillMe;
}

const goldsrc::StudioModel* studioModelOf(const Edict* entity) {
    return isLive(entity) ? engine().shapes.studioModelOf(*entity) : nullptr;
}

void* studioHeader(Edict* entity) {
    return studioModelOf(entity) ? engine().resources.studioFile(entity->vars.modelIndex) : nullptr;
}

void bonePosition(const Edict* entity, int bone, Vec3* origin, Vec3* angles) {
    if (!entity) return;
    const goldsrc::StudioModel* model = studioModelOf(entity);
    const bool exists = model && static_cast<size_t>(bone) < model->bones.size();
    const Pose pose = exists ? engine().shapes.bonesOf(*entity)[bone] : Pose{{}, entity->vars.origin};
    if (origin) *origin = pose.position;
    if (angles) *angles = world::viewAnglesOf(pose.orientation);
}

// As in GoldSrc, an attachment has no angles.
void attachment(const Edict* entity, int index, Vec3* origin, Vec3* /*angles*/) {
    if (!entity || !origin) return;
    const goldsrc::StudioModel* model = studioModelOf(entity);
    const bool exists = model && static_cast<size_t>(index) < model->attachments.size();
    *origin = exists ? world::positionOf(model->attachments[index], engine().shapes.bonesOf(*entity))
                     : entity->vars.origin;
}

void* functionFromName(const char* name) {
    void* function = name ? engine().library.function(name) : nullptr;
    if (!function) logWarning("the game library does not export the function {}", textOf(name));
    return function;
}

const char* nameOfFunction(void* function) {
    const char* name = engine().library.nameOf(function);
    if (name) engine().game.functionsNamed.insert(name);
    if (!name && function) logWarning("the game library uses a function that it does not export");
    return name;
}

void fillSlotFunctions(abi::EngineFunctions& table) {
    table.createEntity = createEntity;
    table.createNamedEntity = createNamedEntity;
    table.removeEntity = [](Edict* entity) {
        if (entity) engine().entities.remove(*entity);
    };
    table.makeStatic = makeStatic;
    table.entityCount = [] { return engine().entities.liveCount(); };

    table.allocatePrivateData = [](Edict* entity, int size) {
        return entity && size > 0 ? engine().entities.allocatePrivateData(*entity, size) : nullptr;
    };
    table.privateData = [](Edict* entity) -> void* { return entity ? entity->privateData : nullptr; };
    table.freePrivateData = [](Edict* entity) {
        if (entity) engine().entities.freePrivateData(*entity);
    };

    table.varsOf = [](Edict* entity) { return entity ? &entity->vars : nullptr; };
    table.entityOfVars = [](EntityVars* vars) -> Edict* {
        const std::span<Edict> slots = engine().entities.slots();
        const auto found = std::ranges::find(slots, vars, [](Edict& entity) { return &entity.vars; });
        return found == slots.end() ? nullptr : &*found;
    };
    table.entityAtIndex = table.anyEntityAtIndex = entityAtIndex;
    table.indexOfEntity = [](const Edict* entity) { return entity ? engine().entities.indexOf(*entity) : 0; };
    table.entityAtOffset = [](int bytes) {
        const size_t index = static_cast<size_t>(bytes) / sizeof(Edict);
        return &engine().entities[index < SpatialIndex::kCapacity ? static_cast<int>(index) : 0];
    };
    table.offsetOfEntity = [](const Edict* entity) {
        return entity ? engine().entities.indexOf(*entity) * int{sizeof(Edict)} : 0;
    };
}

void fillModelFunctions(abi::EngineFunctions& table) {
    table.precacheModel =
        table.modelIndex = [](const char* name) { return engine().resources.modelIndex(textOf(name)); };
    table.modelFrames = [](int index) {
        const goldsrc::Model* model = engine().resources.model(index);
        return model ? model->frameCount : 1;
    };
    table.setModel = setModel;
    table.studioHeader = studioHeader;
    table.bonePosition = bonePosition;
    table.attachment = attachment;
}

}  // namespace

void fillEntityFunctions(abi::EngineFunctions& table) {
    fillSlotFunctions(table);
    fillModelFunctions(table);

    table.setSize = [](Edict* entity, const Vec3& min, const Vec3& max) {
        if (isLive(entity)) engine().contacts.resize(*entity, {glm::min(min, max), glm::max(min, max)});
    };
    table.setOrigin = [](Edict* entity, const Vec3& origin) {
        if (!isLive(entity)) return;
        entity->vars.origin = origin;
        engine().contacts.link(*entity);
    };

    table.findByString = [](Edict* previous, const char* field, const char* value) {
        if (engine().game.rules == protocol::Rules::Coop && textOf(field) == "targetname")
            return &findTargetForParty(engine(), previous, value);
        return &engine().entities.findByString(previous, textOf(field), value);
    };
    table.findInSphere = [](Edict* previous, const Vec3& centre, float radius) {
        const std::optional<Edict*> atHand = engine().player().use.findInSphere(previous, centre, radius);
        return atHand ? *atHand : &engine().entities.findInSphere(previous, centre, radius);
    };

    table.allocateString = allocateString;
    table.stringAt = [](abi::StringOffset offset) { return engine().game.strings.at(offset); };
    table.functionFromName = functionFromName;
    table.nameOfFunction = nameOfFunction;
}

}  // namespace fl::server::inline FL_WIDTH::bridge
