// The console, files, sounds and the player's details.
#include <algorithm>
#include <cstring>

#include "core/base/text.h"
#include "goldsrc/files/tokens.h"
#include "lambdavr/game/client/bridge.h"
#include "lambdavr/game/libraries/common_functions.h"
#include "lambdavr/game/libraries/info_text.h"

namespace fl::client::inline FL_WIDTH::bridge {
namespace {

using Table = abi::ClientEngineFunctions;

libraries::SharedCvars& cvars() {
    return session().library.cvars;
}

Library& library() {
    return session().library;
}

template <int DeveloperLevel, typename... Ignored>
void print(Ignored..., const libraries::Formatted& formatted) {
    if (cvars().all().value("developer") >= DeveloperLevel) libraries::printForLibrary(formatted.text());
}

// The text lasts until the next call.
const char* lend(std::string_view text) {
    return (library().lentText = text).c_str();
}

const char* physicsValue(const char* key) {
    return lend(libraries::infoValue(session().player.clientData.physicsInfo, textOf(key)));
}

const char* keyBoundTo(const char* command) {
    const std::string name = session().keyNamer ? session().keyNamer(textOf(command)) : "";
    return name.empty() ? nullptr : lend(name);
}

const char* playerValue(int slot, const char* key) {
    const Roster::Player* player = session().company.roster.find(slot);
    if (player == nullptr) return nullptr;
    if (textOf(key) == "name") return player->name;
    return textOf(key) == "model" ? player->model : lend(libraries::infoValue(player->info, textOf(key)));
}

void describePlayer(int slot, abi::PlayerInfo* info) {
    *info = {};
    const Roster::Player* player = session().company.roster.find(slot);
    if (player == nullptr) return;
    *info = {.name = player->name,
             .ping = player->pingMs,
             .local = slot == session().player.index,
             .model = player->model,
             .topColour = player->topColour,
             .bottomColour = player->bottomColour};
}

// Libraries read a map's entities token by token, so measuring all the rest each time would be quadratic.
std::optional<goldsrc::Token> firstTokenOf(const char* text) {
    for (size_t window = 128; text != nullptr; window *= 8) {
        const std::string_view start(text, strnlen(text, window));
        const std::optional<goldsrc::Token> token = goldsrc::Tokens(start).next();
        if (start.size() < window || (token && std::to_address(token->text.end()) < text + window))
            return token;
    }
    return std::nullopt;
}

const char* readToken(const char* text, char* token) {
    constexpr size_t kLongest = 1023;
    const std::optional<goldsrc::Token> next = firstTokenOf(text);
    token[next ? next->text.copy(token, kLongest) : 0] = '\0';
    if (!next) return nullptr;
    const char* end = std::to_address(next->text.end());
    return next->quoted && *end == '"' ? end + 1 : end;
}

void playInHead(const char* name, float volume, int pitch) {
    world().sounds.push_back(scene::interfaceSound(std::string(textOf(name)), volume));
    world().sounds.back().pitch = pitch;
}

void fillConsoleFunctions(Table& table) {
    table.defineCvar = [](const char* name, const char* text, int flags) {
        cvars().all().define(textOf(name), textOf(text), flags | console::Cvar::kFromClientLibrary);
        return cvars().find(textOf(name));
    };
    libraries::fillCvarFunctions<cvars>(table);
    table.setCvarValue = [](const char* name, float value) {
        if (library().maySet(textOf(name))) cvars().all().set(textOf(name), value);
    };
    table.setCvarText = [](const char* name, const char* text) {
        if (library().maySet(textOf(name))) cvars().all().set(textOf(name), textOf(text));
    };

    table.addCommand = [](const char* name, abi::Function<void()> handler) -> abi::Bool {
        return library().addCommand(textOf(name), handler);
    };
    table.argumentCount = [] { return static_cast<int>(library().currentCommand.size()); };
    table.argument = [](int index) { return library().currentCommand[index].c_str(); };
    table.serverCommand = table.unreliableServerCommand = [](const char* text) -> abi::Bool {
        library().queueServerCommand(textOf(text));
        return true;
    };
    table.clientCommand = table.filteredClientCommand = [](const char* text) -> abi::Bool {
        library().queueClientCommand(textOf(text));
        return true;
    };
    table.hookMessage = [](const char* name, Table::MessageHandler handler) -> abi::Bool {
        return handler != nullptr &&
               library().messageHandlers.try_emplace(toLower(textOf(name)), handler).second;
    };
    table.hookEvent = [](const char* name, Table::EventHandler handler) {
        if (handler != nullptr) library().eventHandlers[goldsrc::canonicalName(textOf(name))] = handler;
    };

    table.printText = [](const char* text) { libraries::printForLibrary(textOf(text)); };
    libraries::fillFormatting<print<0>>(table.print);
    libraries::fillFormatting<print<1>>(table.printDebug);
    libraries::fillFormatting<print<2, int>, int>(table.printAtRow);
    libraries::fillFormatting<print<2, void*>, void*>(table.printStyled);
    table.keyBoundTo = keyBoundTo;
    makeAllInert(table.isConsoleOpen, table.findProgramArgument, table.aliases);
}

void fillSoundFunctions(Table& table) {
    table.playSound = [](const char* name, float volume) {
        playInHead(name, volume, abi::sound::kNormalPitch);
    };
    table.playSoundAtPitch = table.playVoice = playInHead;
    table.playSoundByIndex = [](int index, float volume) {
        if (!session().level) return;
        const std::vector<std::string>& names = session().level->info->sounds;
        if (static_cast<size_t>(index) < names.size())
            playInHead(names[index].c_str(), volume, abi::sound::kNormalPitch);
    };
    table.playSoundAt = [](const char* name, float volume, const Vec3& origin) {
        world().sounds.push_back({.name = std::string(textOf(name)),
                                  .origin = origin,
                                  .volume = volume,
                                  .attenuation = abi::sound::kNormalAttenuation});
    };
    table.soundLengthMs = [](const char* name) { return libraries::soundLengthMs(session().files, name); };
    table.primeMusic = [](const char* name, abi::Bool looping) {
        session().console.queue(
            console::commandOf({"mp3", looping ? "loop" : "play", std::string(textOf(name))}));
    };
}

void fillPlayerFunctions(Table& table) {
    table.playerInfo = describePlayer;
    table.playerValue = playerValue;
    table.ownValue = [](const char* key) {
        const char* value = playerValue(session().player.index, key);
        return value != nullptr ? value : "";
    };
    table.physicsValue = physicsValue;
    table.serverValue = [](const char*) { return ""; };
    table.maxClients = [] { return session().maxClients(); };
    makeAllInert(table.isSpectating, table.setPlayerValue, table.playerId, table.trackerOfPlayer,
                 table.playerOfTracker, table.isCareerMatch, table.applicationId);
}

}  // namespace

void fillSystemFunctions(Table& table) {
    fillConsoleFunctions(table);
    fillSoundFunctions(table);
    fillPlayerFunctions(table);

    table.loadFile = [](const char* name, int /*allocator*/, int* size) {
        return libraries::loadFile(session().files, name, size);
    };
    table.freeFile = libraries::freeShared;
    table.readToken = readToken;
    table.gameFolder = [] { return lend(session().files.writableFolder().filename().string()); };
    table.randomFloat = [](float low, float high) { return world().random(low, high); };
    table.randomInteger = [](int low, int high) { return world().randomInteger(low, high); };
    table.time = [] { return world().time; };
    table.previousTime = [] { return world().time - world().frameSeconds; };
    table.clockSeconds = []() -> double { return world().time; };

    // Libraries ask in order to load particleman, and do without.
    makeAllInert(table.fullPath);

    leaveUnfilled<"Key_Event">(table.pressKey);
    leaveUnfilled<"COM_AddAppDirectoryToSearchPath">(table.addSearchPath);
    leaveUnfilled<"GetFirstCvarPtr">(table.firstCvar);
    leaveUnfilled<"GetFirstCmdFunctionHandle">(table.firstCommand);
    leaveUnfilled<"GetNextCmdFunctionHandle">(table.nextCommand);
    leaveUnfilled<"GetCmdFunctionName">(table.commandName);
    leaveUnfilled<"SequenceGet">(table.scriptedSequence);
    leaveUnfilled<"SequencePickSentence">(table.pickSequenceSentence);
    leaveUnfilled<"GetCareerGameUI">(table.careerInterface);
    leaveUnfilled<"ProcessTutorMessageDecayBuffer">(table.readTutorDecay);
    leaveUnfilled<"ConstructTutorMessageDecayBuffer">(table.writeTutorDecay);
    leaveUnfilled<"ResetTutorMessageDecayData">(table.resetTutorDecay);
}

}  // namespace fl::client::inline FL_WIDTH::bridge
