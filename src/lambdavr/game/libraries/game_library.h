// A game's native library, and the names that it exports. Names come from maps and saves, so they resolve
// only to the library's own functions, never to those of the C library that it links.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "core/base/files.h"
#include "goldsrc/abi/game_functions.h"

namespace fl::libraries {

class GameLibrary {
public:
    explicit GameLibrary(const Path& path);

    // Gives the library our side of the interface and takes its own. Throws if it has another version.
    void connect(const abi::EngineFunctions& engine, abi::Globals& globals, abi::GameFunctions& functions,
                 abi::OptionalGameFunctions& optionalFunctions) const;

    // Each is null if there is none.
    abi::EntityFactory factory(const char* className) const;
    void* function(const char* name) const;
    const char* nameOf(void* function) const;

    // Which build this is.
    std::string fileName() const { return path_.filename(); }
    uint32_t checksum() const { return checksum_; }

private:
    bool holds(void* address) const;

    Path path_;
    std::unique_ptr<void, int (*)(void*)> handle_;
    uint32_t checksum_ = 0;

    // dladdr searches all of a library's symbols, and a save asks for each entity's functions.
    mutable std::unordered_map<void*, bool> isOwnCode_;
    mutable std::unordered_map<void*, const char*> names_;
};

}  // namespace fl::libraries
