#include "lambdavr/game/server/state/entities.h"

#include <algorithm>
#include <cstring>

#include "core/base/log.h"
#include "lambdavr/game/libraries/game_library.h"

namespace fl::server::inline FL_WIDTH {
namespace {

// So that the client does not take a new entity for the old one moved. Slots freed while a level settles
// are used again at once.
constexpr double kRestSeconds = 0.5;
constexpr double kSettledTime = 2;

struct StringField {
    std::string_view name;
    size_t offset;
};

constexpr size_t kNoises = offsetof(EntityVars, noises);
constexpr StringField kStringFields[] = {
    {"targetname", offsetof(EntityVars, targetName)},
    {"classname", offsetof(EntityVars, className)},
    {"target", offsetof(EntityVars, target)},
    {"globalname", offsetof(EntityVars, globalName)},
    {"netname", offsetof(EntityVars, netName)},
    {"message", offsetof(EntityVars, message)},
    {"model", offsetof(EntityVars, model)},
    {"viewmodel", offsetof(EntityVars, viewModel)},
    {"weaponmodel", offsetof(EntityVars, weaponModel)},
    {"noise", kNoises},
    {"noise1", kNoises + sizeof(abi::StringOffset)},
    {"noise2", kNoises + 2 * sizeof(abi::StringOffset)},
    {"noise3", kNoises + 3 * sizeof(abi::StringOffset)},
};

}  // namespace

// The library cannot be refused an entity, so slots past the limit serve it until the fault is noticed.
static_assert(SpatialIndex::kCapacity > abi::kMaxEntities);

Entities::Entities(Game& game, const libraries::GameLibrary& library)
    : game_(game), library_(library), edicts_(SpatialIndex::kCapacity), slots_(SpatialIndex::kCapacity) {
    for (Edict& entity : edicts_) entity.free = true;
    game_.globals.maxClients = 1;
    game_.globals.maxEntities = abi::kMaxEntities;
}

void Entities::clear() {
    for (Edict& entity : slots()) freePrivateData(entity);
    for (Edict& entity : slots()) {
        entity = Edict{.free = true, .serial = entity.serial + 1};
        slots_[indexOf(entity)].restsUntil = 0;
        index_.remove(indexOf(entity));
    }
    count_ = 0;
    releaseFreedData();
}

void Entities::beginLevel(int limit, const Box& extent, int playerSlots) {
    game_.globals.maxClients = playerSlots_ = playerSlots;
    game_.globals.maxEntities = std::min(limit, abi::kMaxEntities);
    index_.reset(extent);
    for (int index = 0; index <= playerSlots_; ++index) occupy(index);
}

Edict* Entities::create() {
    int index = playerSlots_ + 1;
    while (index < count_ && (!edicts_[index].free || slots_[index].restsUntil > game_.time)) ++index;
    if (index >= game_.globals.maxEntities)
        game_.raiseFault(
            fl::format("it needs more than {} entities (\"edicts\" in liblist.gam allows up to {})",
                       game_.globals.maxEntities, abi::kMaxEntities));
    return index < SpatialIndex::kCapacity ? &occupy(index) : nullptr;
}

Edict& Entities::createAt(int index) {
    game_.globals.maxEntities = std::max(game_.globals.maxEntities, index + 1);
    return index <= playerSlots_ ? edicts_[index] : occupy(index);
}

Edict& Entities::occupy(int index) {
    count_ = std::max(count_, index + 1);
    Edict& entity = edicts_[index];
    entity.free = false;
    entity.vars = EntityVars{};
    entity.vars.edict = &entity;
    return entity;
}

abi::EntityFactory Entities::factoryOf(const char* className) {
    const auto [place, isNew] = factories_.try_emplace(className);
    if (isNew) {
        place->second = library_.factory(className);
        if (!place->second) logInfo("the game has no entity class \"{}\"", className);
    }
    return place->second;
}

bool Entities::construct(Edict& entity, abi::StringOffset className) {
    entity.vars.className = className;
    const abi::EntityFactory factory = factoryOf(game_.strings.at(className));
    if (factory) factory(&entity.vars);
    return factory != nullptr;
}

void Entities::remove(Edict& entity) {
    const int index = indexOf(entity);
    if (entity.free || index <= playerSlots_) return;
    index_.remove(index);
    freePrivateData(entity);
    slots_[index].restsUntil = game_.time < kSettledTime ? 0 : game_.time + kRestSeconds;
    entity.free = true;
    ++entity.serial;

    // Games go on reading removed entities through plain pointers, and must find them inert.
    EntityVars& vars = entity.vars;
    vars.model = vars.modelIndex = vars.flags = vars.skin = 0;
    vars.origin = vars.angles = Vec3(0);
    vars.solid = Solid::Not;
    vars.takeDamage = 0;
    vars.nextThink = -1;
}

void* Entities::allocatePrivateData(Edict& entity, size_t size) {
    freePrivateData(entity);
    Memory& memory = slots_[indexOf(entity)].privateData;
    memory = libraries::makeShared<std::byte>(size);  // Zeroed, which the library relies on.
    entity.privateData = memory.get();
    return entity.privateData;
}

void Entities::freePrivateData(Edict& entity) {
    if (!entity.privateData) return;
    if (game_.optional.freeingPrivateData) game_.optional.freeingPrivateData(&entity);
    entity.privateData = nullptr;
    freedData_.push_back(std::move(slots_[indexOf(entity)].privateData));
}

int Entities::liveCount() const {
    return static_cast<int>(std::ranges::count(std::span(edicts_).first(count_), 0, &Edict::free));
}

Edict& Entities::findByString(const Edict* previous, std::string_view field, const char* value) {
    const StringField* found = std::ranges::find(kStringFields, field, &StringField::name);
    if (found == std::end(kStringFields) || !value) return world();

    for (int index = previous ? indexOf(*previous) + 1 : 1; index < count_; ++index) {
        Edict& entity = edicts_[index];
        abi::StringOffset text = 0;
        std::memcpy(&text, reinterpret_cast<const std::byte*>(&entity.vars) + found->offset, sizeof text);
        if (text != 0 && !entity.free && std::strcmp(game_.strings.at(text), value) == 0) return entity;
    }
    return world();
}

// Not through the spatial index: a game may set bounds without linking, and still expects to be found.
Edict& Entities::findInSphere(const Edict* previous, Vec3 centre, float radius) {
    for (int index = previous ? indexOf(*previous) + 1 : 1; index < count_; ++index) {
        Edict& entity = edicts_[index];
        const Box& box = entity.vars.worldBounds;
        const Vec3 gap = centre - glm::clamp(centre, box.min, box.max);
        if (glm::dot(gap, gap) <= radius * radius && !entity.free && entity.privateData) return entity;
    }
    return world();
}

}  // namespace fl::server::inline FL_WIDTH
