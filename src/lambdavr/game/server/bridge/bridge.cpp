#include "lambdavr/game/server/bridge/bridge.h"

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {
namespace {

void reportUnfilled(const char* name) {
    if (bridge::engine().unfilledSlotsReached.insert(name).second)
        logWarning("the game called the engine function {}, which lambdavr does not provide", name);
}

template <abi::SlotName Name>
void leaveUnfilled(auto& slot) {
    abi::makeReporting<reportUnfilled, Name>(slot);
}

// The FILE is of the library's C runtime, which need not be ours.
void printToFile(void* /*file*/, const bridge::Formatted& /*formatted*/) {
    reportUnfilled("EngineFprintf");
}

void fillNetworkFunctions(abi::EngineFunctions& table) {
    abi::makeAllInert(table.setDeltaField, table.unsetDeltaField, table.addDeltaEncoder, table.findDeltaField,
                      table.setDeltaFieldAt, table.unsetDeltaFieldAt, table.createInstancedBaseline);
    abi::makeAllInert(table.precacheFile, table.forceUnmodified, table.isDedicatedServer, table.wonId,
                      table.isListening, table.setListening, table.isCareerMatch, table.findProgramArgument);
    table.currentPlayer = [] { return bridge::engine().entities.actingSlot() - 1; };
    table.predictsWeapons = [](const Edict* client) -> abi::Bool {
        return client && bridge::engine().outbox.predictsWeapons(bridge::engine().entities.indexOf(*client));
    };
    table.userId = [](Edict* client) {
        const Player* player = bridge::engine().players.of(client);
        return player ? player->slot : -1;
    };
    table.authId = [](Edict*) { return "STEAM_ID_LAN"; };
    table.connectionQuality = [](const Edict* client, int* ping, int* loss) {
        const Player* player = bridge::engine().players.of(client);
        *ping = player ? player->pingMs : 0;
        *loss = 0;
    };
}

// Bots, Condition Zero's additions, and what GoldSrc itself never finished. They go by the SDK's names,
// which is what a mod's author will search for.
void leaveTheRestUnfilled(abi::EngineFunctions& table) {
    leaveUnfilled<"GetSpawnParms">(table.getSpawnParameters);
    leaveUnfilled<"SaveSpawnParms">(table.saveSpawnParameters);
    leaveUnfilled<"TraceSphere">(table.traceSphere);
    leaveUnfilled<"AnimationAutomove">(table.animationAutomove);
    leaveUnfilled<"CreateFakeClient">(table.createFakeClient);
    leaveUnfilled<"RunPlayerMove">(table.runFakeClient);
    leaveUnfilled<"SequenceGet">(table.scriptedSequence);
    leaveUnfilled<"SequencePickSentence">(table.pickSequenceSentence);
    leaveUnfilled<"GetLocalizedStringLength">(table.localisedLength);
    leaveUnfilled<"RegisterTutorMessageShown">(table.noteTutorMessage);
    leaveUnfilled<"GetTimesTutorMessageShown">(table.tutorMessageCount);
    leaveUnfilled<"ProcessTutorMessageDecayBuffer">(table.readTutorDecay);
    leaveUnfilled<"ConstructTutorMessageDecayBuffer">(table.writeTutorDecay);
    leaveUnfilled<"ResetTutorMessageDecayData">(table.resetTutorDecay);
    leaveUnfilled<"QueryClientCvarValue">(table.queryClientCvar);
    leaveUnfilled<"QueryClientCvarValue2">(table.queryClientCvarWithId);
    bridge::fillFormatting<printToFile, void*>(table.printToFile);
}

}  // namespace

Bridge::Bridge() {
    FL_ASSERT(!live);
}

void Bridge::connect(Engine& engine) {
    live = &engine;
    abi::EngineFunctions& functions = engine.functions;
    bridge::fillEntityFunctions(functions);
    bridge::fillWorldFunctions(functions);
    bridge::fillClientFunctions(functions);
    bridge::fillSystemFunctions(functions);
    fillNetworkFunctions(functions);
    leaveTheRestUnfilled(functions);
    FL_ASSERT(abi::isFull(functions));
    bridge::fillMovementFunctions(engine.playerMovement.state(), functions);
    engine.library.connect(functions, engine.game.globals, engine.game.call, engine.game.optional);
}

}  // namespace fl::server::inline FL_WIDTH
