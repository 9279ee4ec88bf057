// The engine functions that a game's server and client libraries both have.
#pragma once

#include "core/console/cvars.h"
#include "goldsrc/abi/slots.h"
#include "goldsrc/files/file_system.h"

namespace fl::libraries {

// `Variables()` gives the console::Cvars.
template <auto Variables>
void fillCvarFunctions(auto& table) {
    using abi::textOf;
    table.findCvar = [](const char* name) { return Variables().find(textOf(name)); };
    table.cvarValue = [](const char* name) { return Variables().value(textOf(name)); };
    table.cvarText = [](const char* name) { return Variables().text(textOf(name)); };
    table.setCvarValue = [](const char* name, float value) { Variables().set(textOf(name), value); };
    table.setCvarText = [](const char* name, const char* text) {
        Variables().set(textOf(name), textOf(text));
    };
}

// Zero, with a log line, if it cannot be read.
unsigned soundLengthMs(const goldsrc::FileSystem& files, const char* name);

void printForLibrary(std::string_view text);

}  // namespace fl::libraries
