// The engine functions for the console, files, chance and the end of a level.
#include <cstring>

#include <zlib.h>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/game/server/bridge/bridge.h"
#include "lambdavr/game/server/engine/engine.h"
#include "lambdavr/game/server/engine/level.h"
#include "lambdavr/link/saves/kept_map.h"

namespace fl::server::inline FL_WIDTH::bridge {
namespace {

// Libraries add /maps/graphs/<map>.nod to the game's folder, in a buffer of as few as 260 bytes.
constexpr size_t kMaxGameFolderBytes = 260 - kMaxMapNameBytes - sizeof "/maps/graphs/.nod";

libraries::SharedCvars& cvars() {
    return engine().console.sharedCvars;
}

void alert(abi::Alert level, const Formatted& formatted) {
    if (engine().game.cvars.developerLevel() >= (level == abi::Alert::AiConsole ? 2 : 1))
        printForLibrary(formatted.text());
}

void executeServerCommands() {
    const bool wasWaiting = std::exchange(engine().libraryIsWaiting, true);
    engine().console.runDeferred();
    engine().libraryIsWaiting = wasWaiting;
}

// The library asks whether a map is newer than its node graph. A graph from a game that the map's game only
// falls back on is another map's, however new it is.
abi::Bool compareFileTimes(const char* first, const char* second, int* order) {
    const goldsrc::FileSystem& files = engine().files;
    const std::optional<int64_t> firstTime = files.modifiedTime(textOf(first));
    const std::optional<int64_t> secondTime = files.modifiedTime(textOf(second));
    *order = firstTime > secondTime ? 1 : firstTime < secondTime ? -1 : 0;

    // A restored level has no nodes to make another from, so a map that was kept takes the graph that there
    // is.
    const goldsrc::Bsp* map = engine().resources.map();
    if (map && map->name == saves::keptMapFile(map->checksum)) {
        *order = 0;
        return secondTime.has_value();
    }
    if (!firstTime || !secondTime) return false;
    if (files.copiesOf(first).front().rank < files.copiesOf(second).front().rank) *order = 1;
    return true;
}

// The library writes node graphs there itself, and reads them back through us.
void gameFolder(char* path) {
    const Path& folder = engine().files.scratchFolder();
    std::error_code ignored;  // The library copes with a folder that it cannot write.
    create_directories(folder, ignored);

    // An interpreted library takes itself to run in the folder above.
    std::string text = abi::kInterpreted ? folder.filename() : folder;
    if (text.size() > kMaxGameFolderBytes) {
        logWarning("node graphs cannot be kept: choose a home folder with a shorter path than {}", text);
        text = "/dev/null";
    }
    std::memcpy(path, text.c_str(), text.size() + 1);
}

// zlib keeps its running value inverted.
void addBytesToCrc(uint32_t* crc, const void* bytes, int size) {
    *crc = ~static_cast<uint32_t>(crc32(~*crc, static_cast<const Bytef*>(bytes), size));
}

void fillConsoleFunctions(abi::EngineFunctions& table) {
    table.registerCvar = table.registerEngineCvar = [](abi::Cvar* variable) {
        if (variable && variable->name) cvars().adopt(*variable);
    };
    libraries::fillCvarFunctions<cvars>(table);
    table.setCvarDirectly = [](abi::Cvar* variable, const char* text) {
        if (variable) cvars().all().set(textOf(variable->name), textOf(text));
    };

    table.serverCommand = [](const char* text) { engine().console.defer(textOf(text)); };
    table.executeServerCommands = executeServerCommands;
    table.addServerCommand = [](const char* name, abi::Function<void()> handler) {
        engine().console.addCommand(textOf(name), [handler](const console::Command& command) {
            engine().console.callWith(command, handler);
        });
    };
    table.commandWordCount = [] { return static_cast<int>(engine().console.currentCommand().size()); };
    table.commandWord = [](int index) { return engine().console.currentCommand()[index].c_str(); };
    table.commandArguments = [] { return engine().console.currentCommand().argumentText.c_str(); };

    fillFormatting<alert, abi::Alert>(table.alert);
    table.print = [](const char* text) { printForLibrary(textOf(text)); };
}

void fillFileFunctions(abi::EngineFunctions& table) {
    table.loadFile = [](const char* name, int* size) {
        return libraries::loadFile(engine().files, name, size);
    };
    table.freeFile = libraries::freeShared;
    table.fileSize = [](const char* name) { return libraries::fileSize(engine().files, name); };
    table.compareFileTimes = compareFileTimes;
    table.soundLengthMs = [](const char* name) { return libraries::soundLengthMs(engine().files, name); };
    table.gameFolder = gameFolder;
    table.isMapValid = [](const char* name) -> abi::Bool {
        return engine().files.exists(mapFileOf(textOf(name)));
    };

    table.beginCrc = [](uint32_t* crc) { *crc = ~0u; };
    table.addBytesToCrc = addBytesToCrc;
    table.addByteToCrc = [](uint32_t* crc, uint8_t byte) { addBytesToCrc(crc, &byte, 1); };
    table.finishCrc = [](uint32_t crc) { return ~crc; };
}

// Without a usable list a deathmatch asks for Half-Life's hldm1, and would wait for it for ever.
std::string nextMap(std::string_view asked) {
    if (engine().game.rules != protocol::Rules::Deathmatch || engine().files.exists(mapFileOf(asked)))
        return std::string(asked);
    logWarning("{} is missing, so the same map is played again", console::quotable(mapFileOf(asked)));
    return engine().resources.info().mapName;
}

}  // namespace

void fillSystemFunctions(abi::EngineFunctions& table) {
    fillConsoleFunctions(table);
    fillFileFunctions(table);

    table.randomInteger = [](int low, int high) { return engine().game.random.integer(low, high); };
    table.randomFloat = [](float low, float high) { return engine().game.random.real(low, high); };
    table.clockSeconds = [] { return static_cast<float>(engine().game.uptime); };

    table.changeLevel = [](const char* map, const char* landmark) {
        // If the next map is missing the player stays, and the trigger would fire again in every frame.
        engine().contacts.muteTouchedTrigger();
        if (!engine().request) engine().party.level.atExit = engine().contacts.toucher();
        engine().ask({Request::Kind::ChangeLevel, nextMap(textOf(map)), std::string(textOf(landmark))});
    };
    table.endSection = [](const char*) { engine().ask({Request::Kind::EndGame}); };
}

}  // namespace fl::server::inline FL_WIDTH::bridge
