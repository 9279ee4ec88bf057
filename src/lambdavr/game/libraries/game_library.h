// A game's server library: its entry points, its entities' classes and their functions.
#pragma once

#include <string>

#include "goldsrc/abi/engine_functions.h"
#include "goldsrc/abi/game_functions.h"
#include "lambdavr/game/libraries/loaded_library.h"

namespace fl::libraries::inline FL_WIDTH {

class GameLibrary {
public:
    GameLibrary(const Path& path, const goldsrc::FileSystem& files);

    // Gives the library our side of the interface and takes its own. Throws if it has another version.
    void connect(const abi::EngineFunctions& engine, abi::Globals& globals, abi::GameFunctions& functions,
                 abi::OptionalGameFunctions& optionalFunctions) const;

    // Each is null if there is none.
    abi::EntityFactory factory(const char* className) const;
    void* function(const char* name) const;  // In any compiler's spelling.
    const char* nameOf(void* function) const { return code_.nameOf(function); }

    // Which build this is.
    std::string fileName() const { return path_.filename(); }
    uint32_t checksum() const { return checksum_; }

private:
    Path path_;
    LoadedLibrary code_;
    uint32_t checksum_;
};

}  // namespace fl::libraries::inline FL_WIDTH
