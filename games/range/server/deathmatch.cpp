#include "deathmatch.h"

#include "message.h"

namespace fl::range {
namespace {

// The engine keeps these up to date.
abi::Cvar fragLimit{"mp_fraglimit", "0"};
abi::Cvar timeLimit{"mp_timelimit", "0"};

Vec3 chooseSpot() {
    Vec3 chosen(0);
    int seen = 0;
    forEachEntity([&](const Entity& entity) {
        if (!entity.is("info_player_start") && !entity.is("info_node")) return;
        if (engine.randomInteger(0, seen++) == 0)
            chosen = entity.vars.origin + Vec3(0, 0, entity.is("info_node") ? 36 : 1);
    });
    return chosen;
}

}  // namespace

void registerLimits() {
    engine.registerCvar(&fragLimit);
    engine.registerCvar(&timeLimit);
}

Vec3 findArenaStart(const Player& player) {
    constexpr int kTries = 64;
    Vec3 place(0);
    for (int tried = 0; tried < kTries; ++tried) {
        const Vec3 spot = chooseSpot();
        const float spread = 8 * static_cast<float>(tried);
        const Vec3 offset{engine.randomFloat(-spread, spread), engine.randomFloat(-spread, spread), 0};
        abi::TraceResult trace{};
        engine.traceHull(spot, spot + offset, abi::trace::kIgnoreMonsters, abi::Hull::Human, nullptr, &trace);
        place = trace.end;
        engine.traceHull(place, place, abi::trace::kEverything, abi::Hull::Human, player.vars.edict, &trace);
        if (!trace.startSolid) break;
    }
    return place;
}

// After the frags come the deaths, a class and a team.
void sendScore(const Player& player) {
    Message("ScoreInfo")
        .bytes(engine.indexOfEntity(player.vars.edict))
        .index(static_cast<int>(player.vars.frags))
        .index(player.deaths)
        .index(0)
        .index(0);
}

void scoreKill(Player& killer, const Player& victim) {
    killer.vars.frags += &killer == &victim ? -1 : 1;
    Message("DeathMsg")
        .bytes(engine.indexOfEntity(killer.vars.edict), engine.indexOfEntity(victim.vars.edict))
        .text("");
    sendScore(killer);
    sendScore(victim);
}

void endRoundAtLimit() {
    if (!isDeathmatch()) return;
    bool over = timeLimit.value > 0 && globals->time > timeLimit.value * 60;
    forEachPlayer(
        [&](const Player& player) { over |= fragLimit.value > 0 && player.vars.frags >= fragLimit.value; });
    if (over) engine.changeLevel(textOf(globals->mapName), "");
}

}  // namespace fl::range
