// Before it saves an entity, the SDK calls ObjectCaps to ask whether it should. So it is given a decoy to
// save, each of whose virtual functions notes its own place and says no.
#include "lambdavr/game/server/caps_slot.h"

#include "lambdavr/game/server/campaign/save_buffer.h"

namespace fl::server::inline FL_WIDTH {
namespace {

constexpr size_t kDecoySlots = 256;
constexpr int kNeverSavedCap = INT32_MIN;

std::vector<size_t> slotsCalled;

template <size_t Slot>
int noteCall() {
    slotsCalled.push_back(Slot);
    return kNeverSavedCap;
}

struct Decoy {
    abi::Pointer<abi::Function<int()>> virtualTable;
    abi::Pointer<EntityVars> vars;
    std::byte otherMembers[4096];

    abi::Function<int()> methods[kDecoySlots];
    Edict edict;
};

}  // namespace

int capsOf(const Engine& engine, const Edict& entity) {
    if (engine.game.isReplica) return engine.replicaTraits[engine.entities.indexOf(entity)].caps;
    return engine.capsSlot && entity.privateData
               ? libraries::LoadedLibrary::callMethod(entity.privateData, *engine.capsSlot)
               : 0;
}

std::optional<size_t> findCapsSlot(Engine& engine) {
    if (!engine.library.factory("DelayedUse")) return std::nullopt;  // The SDK's own, which no map names.

    const libraries::SharedPtr<Decoy> decoy = libraries::makeShared<Decoy>();
    [&]<size_t... Slots>(std::index_sequence<Slots...>) {
        std::ranges::copy(std::array{&noteCall<Slots>...}, decoy->methods);
    }(std::make_index_sequence<kDecoySlots>());
    decoy->virtualTable = decoy->methods;
    decoy->vars = &decoy->edict.vars;
    decoy->edict.privateData = decoy.get();
    decoy->edict.vars.edict = &decoy->edict;

    SaveBuffer buffer(engine.game, "", 1);
    buffer.entities[0].edict = &decoy->edict;
    slotsCalled.clear();
    engine.game.call.save(&decoy->edict, &buffer.data);
    return slotsCalled.size() == 1 && buffer.data.used == 0 ? std::optional(slotsCalled[0]) : std::nullopt;
}

}  // namespace fl::server::inline FL_WIDTH
