// The engine functions for the console, files, chance and the end of a level.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <zlib.h>

#include "core/base/error.h"
#include "core/base/log.h"
#include "goldsrc/files/text_file.h"
#include "lambdavr/game/server/bridge/bridge.h"
#include "lambdavr/game/server/engine/engine.h"
#include "lambdavr/game/server/engine/level.h"

namespace fl::server::bridge {
namespace {

// Libraries add /maps/graphs/<map>.nod to the game's folder, in a buffer of as few as 260 bytes.
constexpr size_t kMaxGameFolderBytes = 260 - kMaxMapNameBytes - sizeof "/maps/graphs/.nod";

console::Cvars& cvars() {
    return engine().console.cvars();
}

void alert(abi::Alert level, const char* pattern, ...) {
    if (engine().game.cvars.developerLevel() < (level == abi::Alert::AiConsole ? 2 : 1)) return;
    va_list arguments;
    va_start(arguments, pattern);
    printForLibrary(formatForLibrary(pattern, arguments));
    va_end(arguments);
}

void printToFile(void* file, const char* pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    std::vfprintf(static_cast<FILE*>(file), pattern, arguments);
    va_end(arguments);
}

void executeServerCommands() {
    const bool wasWaiting = std::exchange(engine().libraryIsWaiting, true);
    engine().console.runDeferred();
    engine().libraryIsWaiting = wasWaiting;
}

uint8_t* loadFile(const char* name, int* size) {
    if (size) *size = 0;
    return goldsrc::loadForLibrary(engine().files, textOf(name), size);
}

abi::Bool compareFileTimes(const char* first, const char* second, int* order) {
    const std::optional<int64_t> firstTime = engine().files.modifiedTime(textOf(first));
    const std::optional<int64_t> secondTime = engine().files.modifiedTime(textOf(second));
    *order = firstTime > secondTime ? 1 : firstTime < secondTime ? -1 : 0;
    return firstTime && secondTime;
}

// The library writes node graphs there itself, and reads them back through us.
void gameFolder(char* path) {
    const Path& folder = engine().files.writableFolder();
    std::error_code ignored;  // The library copes with a folder that it cannot write.
    create_directories(folder, ignored);

    const char* text = folder.c_str();
    if (folder.native().size() > kMaxGameFolderBytes) {
        logWarning("node graphs cannot be kept: choose a home folder with a shorter path than {}", text);
        text = "/dev/null";
    }
    std::memcpy(path, text, std::strlen(text) + 1);
}

// zlib keeps its running value inverted.
void addBytesToCrc(uint32_t* crc, const void* bytes, int size) {
    *crc = ~static_cast<uint32_t>(crc32(~*crc, static_cast<const Bytef*>(bytes), size));
}

void fillConsoleFunctions(abi::EngineFunctions& table) {
    table.registerCvar = table.registerEngineCvar = [](abi::Cvar* variable) {
        if (variable && variable->name) engine().console.adopt(*variable);
    };
    libraries::fillCvarFunctions<cvars>(table);
    table.setCvarDirectly = [](abi::Cvar* variable, const char* text) {
        if (variable) cvars().set(textOf(variable->name), textOf(text));
    };

    table.serverCommand = [](const char* text) { engine().console.defer(textOf(text)); };
    table.executeServerCommands = executeServerCommands;
    table.addServerCommand = [](const char* name, void (*handler)()) {
        engine().console.addCommand(textOf(name), [handler](const console::Command& command) {
            engine().console.callWith(command, handler);
        });
    };
    table.commandWordCount = [] { return static_cast<int>(engine().console.currentCommand().size()); };
    table.commandWord = [](int index) { return engine().console.currentCommand()[index].c_str(); };
    table.commandArguments = [] { return engine().console.currentCommand().argumentText.c_str(); };

    table.alert = alert;
    table.print = [](const char* text) { printForLibrary(textOf(text)); };
}

void fillFileFunctions(abi::EngineFunctions& table) {
    table.loadFile = loadFile;
    table.freeFile = std::free;
    table.fileSize = [](const char* name) { return goldsrc::sizeForLibrary(engine().files, textOf(name)); };
    table.compareFileTimes = compareFileTimes;
    table.soundLengthMs = [](const char* name) { return libraries::soundLengthMs(engine().files, name); };
    table.gameFolder = gameFolder;
    table.printToFile = printToFile;
    table.isMapValid = [](const char* name) -> abi::Bool {
        return engine().files.exists(mapFileOf(textOf(name)));
    };

    table.beginCrc = [](uint32_t* crc) { *crc = ~0u; };
    table.addBytesToCrc = addBytesToCrc;
    table.addByteToCrc = [](uint32_t* crc, uint8_t byte) { addBytesToCrc(crc, &byte, 1); };
    table.finishCrc = [](uint32_t crc) { return ~crc; };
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
        engine().ask({Request::Kind::ChangeLevel, std::string(textOf(map)), std::string(textOf(landmark))});
    };
    table.endSection = [](const char*) { engine().ask({Request::Kind::EndGame}); };
}

}  // namespace fl::server::bridge
