#include "lambdavr/game/server/party/finds.h"

#include <algorithm>

#include "lambdavr/game/libraries/info_text.h"
#include "lambdavr/game/server/campaign/level_state.h"
#include "lambdavr/game/server/party/kits.h"
#include "lambdavr/game/server/party/members.h"

namespace fl::server::inline FL_WIDTH {
namespace {

constexpr int kSuitBit = INT32_MIN;

bool hasLongJump(const Player& player) {
    return libraries::infoValue(player.physicsInfo, "slj") == "1";
}

// By the classes that give them.
std::vector<std::string> keyItemsOf(Engine& engine, const Player& player) {
    std::vector<std::string> items;
    if (player.entity.vars.weapons & kSuitBit) items.emplace_back("item_suit");
    if (hasLongJump(player)) items.emplace_back("item_longjump");
    for (const Edict* carried : carriedBy(engine, player.entity)) {
        const std::string_view name = engine.game.strings.at(carried->vars.className);
        if (name.starts_with("weapon_")) items.emplace_back(name);
    }
    return items;
}

// As the library's own `give` does.
void give(Engine& engine, Player& player, const std::string& className) {
    constexpr int kNeverReturns = 1 << 30;
    const Acting acting(engine.entities, player.slot);
    Edict* item = engine.entities.create();
    if (!item) return;
    item->vars.origin = player.entity.vars.origin;
    item->vars.spawnFlags = kNeverReturns;
    if (engine.entities.construct(*item, engine.game.intern(className)) && engine.game.call.spawn(item) >= 0)
        engine.game.call.touch(item, &player.entity);
    if (item->vars.aimEntity != &player.entity) engine.entities.remove(*item);
}

}  // namespace

void catchUp(Engine& engine, Player& player, const Player& other) {
    const std::vector<std::string> own = keyItemsOf(engine, player);
    for (const std::string& item : keyItemsOf(engine, other))
        if (std::ranges::count(own, item) == 0) give(engine, player, item);
    noteBelongings(engine, player);
}

void noteBelongings(Engine& engine, const Player& player) {
    Party::Watch& watch = watchOf(engine, player);
    if (watch.weapons != player.entity.vars.weapons) watch.kitDue = 0;
    watch.weapons = player.entity.vars.weapons;
    watch.longJump = hasLongJump(player);
}

// Only at a find, or the last grenade would come back for as long as a friend had one.
void shareFinds(Engine& engine) {
    std::vector<const Player*> finders;
    for (const Player& player : living(engine)) {
        const Party::Watch& watch = watchOf(engine, player);
        if ((player.entity.vars.weapons & ~watch.weapons) != 0 || (hasLongJump(player) && !watch.longJump))
            finders.push_back(&player);
        noteBelongings(engine, player);
    }
    for (const Player* finder : finders) {
        for (Player& other : living(engine)) catchUp(engine, other, *finder);
    }
}

// A search also finds a strip that is only to be removed, so somebody must be without weapons.
void shareStrip(Engine& engine) {
    Edict* strip = std::exchange(engine.party.level.strip, nullptr);
    const auto isUnarmed = [](const Player& player) {
        return player.joined() && (player.entity.vars.weapons & ~kSuitBit) == 0;
    };
    if (!isLive(strip) || hasAny(strip->vars, flag::kKillMe) ||
        !std::ranges::any_of(engine.players.all(), isUnarmed))
        return;
    for (Player& player : living(engine)) {
        const Acting acting(engine.entities, player.slot);
        if (!isUnarmed(player)) engine.game.call.use(strip, &player.entity);
        watchOf(engine, player).kitDue = 0;
    }
    engine.party.kits.clear();  // The dead and the absent come back with a copy of a friend's.
}

}  // namespace fl::server::inline FL_WIDTH
