// A game library as its author released it: an i386 DLL or shared object, on a machine of its own.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "goldsrc/files/file_system.h"
#include "lambdavr/game/libraries/images/image.h"
#include "lambdavr/game/libraries/x86/machine.h"

namespace fl::x86 {

class OriginalLibrary {
public:
    // Loads it and runs its initialisers, or throws an Error. Calls end with one too if the library calls
    // exit() or abort(), or a system function that we lack and cannot pass over.
    // All the files that it opens are in `files`, which must outlive it.
    OriginalLibrary(const std::filesystem::path& file, const goldsrc::FileSystem& files,
                    std::optional<int> jumpLimit = {});
    // Frees all that the library holds, and runs none of its code.
    ~OriginalLibrary();

    Machine& machine();
    Platform platform() const;

    // An export, or 0. A stdcall function is found with or without its decoration ("_Name@8").
    Address find(std::string_view name) const;
    // The name of the export at an address, in low memory and as long-lived as the library, or null.
    const char* nameOf(Address address) const;

    // The vgui::Panel that a client asks the engine for.
    Address rootPanel(int width, int height);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace fl::x86
