// A game library as its author released it: an i386 DLL or shared object, on a machine of its own.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "lambdavr/game/libraries/x86/machine.h"

namespace fl::x86 {

enum class Platform { Windows, Linux };

// What a library's file says of itself.
struct LibraryFacts {
    Platform platform = Platform::Windows;
    std::vector<std::string> needs;    // Other libraries, in lower case: "opengl32.dll", "vgui.so".
    std::vector<std::string> imports;  // Their functions.
    std::vector<std::string> exports;
};

// Runs none of its code. Throws an Error unless the file is a sound i386 library.
LibraryFacts inspectLibrary(const std::filesystem::path& file);

// Where a library's files are. It takes itself to run in Half-Life's folder, and opens "mod/maps/a.bsp".
struct GameFolders {
    std::string game;  // The name of the game's folder, as the engine gives it to the library.
    // What that folder holds, in the order of search: the game's own files, then those it falls back on.
    std::vector<std::filesystem::path> readable;
    std::filesystem::path writable;  // Stands for the game's folder in writing, and is read first.
};

class OriginalLibrary {
public:
    // Loads it and runs its initialisers, or throws an Error. Calls end with one too if the library calls
    // exit() or abort(), or a system function that we lack and cannot pass over.
    OriginalLibrary(const std::filesystem::path& file, GameFolders folders, uint64_t jumpLimit = UINT64_MAX);
    // Frees all that the library holds, and runs none of its code.
    ~OriginalLibrary();

    Machine& machine();
    Platform platform() const;

    // An export, or 0. A stdcall function is found with or without its decoration ("_Name@8").
    Address find(std::string_view name) const;
    // The name of the export at an address, in low memory and as long-lived as the library, or null.
    const char* nameOf(Address address) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace fl::x86
