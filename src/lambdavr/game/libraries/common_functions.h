// The engine functions that a game's server and client libraries both have.
#pragma once

#include "goldsrc/abi/slots.h"
#include "goldsrc/files/file_system.h"
#include "lambdavr/game/libraries/formatted.h"
#include "lambdavr/game/libraries/shared_cvars.h"

namespace fl::libraries::inline FL_WIDTH {

// `Variables()` gives the SharedCvars.
template <auto Variables>
void fillCvarFunctions(auto& table) {
    using abi::textOf;
    table.findCvar = [](const char* name) { return Variables().find(textOf(name)); };
    table.cvarValue = [](const char* name) {
        const abi::Cvar* variable = Variables().find(textOf(name));
        return variable ? variable->value : 0;
    };
    table.cvarText = [](const char* name) -> const char* {
        const abi::Cvar* variable = Variables().find(textOf(name));
        return textOf(variable ? variable->text : nullptr).data();
    };
    table.setCvarValue = [](const char* name, float value) { Variables().all().set(textOf(name), value); };
    table.setCvarText = [](const char* name, const char* text) {
        Variables().all().set(textOf(name), textOf(text));
    };
}

// With a terminator after it, for the library to give back to `freeShared`. Null, with a size of 0, if it
// cannot be read.
uint8_t* loadFile(const goldsrc::FileSystem& files, const char* name, int* size);

// Its size as loaded, or -1.
int fileSize(const goldsrc::FileSystem& files, const char* name);

// Zero, with a log line, if it cannot be read.
unsigned soundLengthMs(const goldsrc::FileSystem& files, const char* name);

void printForLibrary(std::string_view text);

}  // namespace fl::libraries::inline FL_WIDTH
