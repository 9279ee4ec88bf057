#include "lambdavr/game/server/party/kits.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/game/server/campaign/level_state.h"
#include "lambdavr/game/server/campaign/save_buffer.h"
#include "lambdavr/game/server/party/members.h"

namespace fl::server::inline FL_WIDTH {
namespace {

using protocol::kPlayerIndex;

// The library keeps to itself that a player is falling, held by a barnacle, driving or at a mounted gun.
bool isAtEase(const EntityVars& vars) {
    constexpr float kHarmlessFall = 200;
    constexpr int kWeaponBits = INT32_MAX;  // The last is the suit's.
    return vars.health > 0 && vars.moveType == MoveType::Walk && vars.velocity.z > -kHarmlessFall &&
           !hasAny(vars, flag::kFrozen | flag::kOnTrain) &&
           (vars.viewModel != 0 || (vars.weapons & kWeaponBits) == 0);
}

// With only these in its table, the library writes every other reference as none.
saves::Kit takeKit(Engine& engine, const Player& player) {
    std::vector<Edict*> members{&engine.entities.world(), &player.entity};
    std::ranges::copy(carriedBy(engine, player.entity), std::back_inserter(members));

    SaveBuffer buffer(engine.game, engine.resources.info().mapName, members.size());
    for (abi::SavedEntity& row : buffer.entities) row.edict = members[row.id];
    saves::Kit kit{.identity = engine.party.identities[player.slot], .entities = {{}}};
    for (size_t row = kPlayerIndex; row < members.size(); ++row)
        kit.entities.push_back(saveEntity(engine, buffer, row));
    kit.library = buffer.written();
    return kit;
}

void removeCarried(Engine& engine, const Player& player) {
    for (Edict* carried : carriedBy(engine, player.entity)) engine.entities.remove(*carried);
}

}  // namespace

void keepKit(Engine& engine, const Player& player) {
    constexpr double kSecondsBetweenKits = 2;
    if (!isAtEase(player.entity.vars)) return;
    watchOf(engine, player).kitDue = engine.game.time + kSecondsBetweenKits;
    saves::Kit kit = takeKit(engine, player);
    if (kit.entities[kPlayerIndex].className.empty()) return;

    std::vector<saves::Kit>& kits = engine.party.kits;
    std::erase_if(kits, [&](const saves::Kit& old) { return old.identity == kit.identity; });
    if (kits.size() == saves::kMaxKits) kits.erase(kits.begin());
    kits.push_back(std::move(kit));
}

const saves::Kit* kitOf(const Engine& engine, std::string_view identity) {
    const auto found = std::ranges::find(engine.party.kits, identity, &saves::Kit::identity);
    return found != engine.party.kits.end() ? &*found : nullptr;
}

// The slot's serial stays, so that handles to the player still hold.
void renew(Engine& engine, Player& player, const saves::Kit* kit) {
    const Acting acting(engine.entities, player.slot);
    Edict& entity = player.entity;
    removeCarried(engine, player);
    engine.entities.freePrivateData(entity);
    entity.free = false;
    entity.vars = {};
    entity.vars.edict = &entity;
    player.setCamera(nullptr);
    if (kit) restoreKit(engine, *kit, entity);
    entity.vars.flags &= ~(flag::kGodMode | flag::kNoTarget);
}

// Through the library, which then puts out a laser's dot, and keeps no pointer to a weapon.
void disarm(Engine& engine, Player& player) {
    constexpr const char* kStrip = "player_weaponstrip";
    const Acting acting(engine.entities, player.slot);
    if (Edict* strip = engine.library.factory(kStrip) ? engine.entities.create() : nullptr) {
        engine.entities.construct(*strip, engine.game.intern(kStrip));
        engine.game.call.use(strip, &player.entity);
        engine.entities.remove(*strip);
    }
    removeCarried(engine, player);
}

std::vector<saves::Kit> usableKitsIn(const Engine& engine, const saves::Sections& sections) {
    const auto isUnknown = [&](const std::string& name) { return !engine.library.function(name.c_str()); };
    try {
        std::vector<saves::Kit> kits = saves::kitsIn(sections);
        std::erase_if(kits, [&](const saves::Kit& kit) {
            return !engine.library.factory(kit.entities[kPlayerIndex].className.c_str()) ||
                   std::ranges::any_of(kit.library.functions, isUnknown);
        });
        return kits;
    } catch (const Error& error) {
        logWarning("the guests' kits are left out: {}", error.what());
        return {};
    }
}

}  // namespace fl::server::inline FL_WIDTH
