#include "lambdavr/game/libraries/game_library.h"

#include <algorithm>

#include "core/base/error.h"
#include "lambdavr/game/libraries/function_names.h"
#include "lambdavr/link/saves/save_file.h"

namespace fl::libraries::inline FL_WIDTH {
namespace {

// How the exports that make no entity begin: C++ and runtime symbols, and entry points for engines.
constexpr std::string_view kNotClassNames[] = {
    "_",
    abi::kGiveEngineFunctions,
    abi::kGetGameFunctionsOldForm,
    abi::kGetOptionalGameFunctions,
    "Server_Get",
    "CreateInterface",
    "?",
};

}  // namespace

GameLibrary::GameLibrary(const Path& path, const goldsrc::FileSystem& files)
    : path_(path), code_(path, files), checksum_(saves::checksumOf(readFile(path, goldsrc::kMaxFileBytes))) {}

void GameLibrary::connect(const abi::EngineFunctions& engine, abi::Globals& globals,
                          abi::GameFunctions& functions,
                          abi::OptionalGameFunctions& optionalFunctions) const {
    const auto give = code_.find<abi::GiveEngineFunctions>(abi::kGiveEngineFunctions);
    const auto get = code_.find<abi::GetGameFunctions>(abi::kGetGameFunctions);
    const auto getOldForm = code_.find<abi::GetGameFunctionsOldForm>(abi::kGetGameFunctionsOldForm);
    if (!give || (!get && !getOldForm))
        fail("{} is not a game's server library: check gamedll in liblist.gam", path_.string());

    give(&engine, &globals);
    int version = abi::kInterfaceVersion;
    if (!(get ? get(&functions, &version) : getOldForm(&functions, version)))
        fail("{} does not have interface version {}: use a library for Half-Life 1.1 or later",
             path_.string(), abi::kInterfaceVersion);

    const auto getOptional = code_.find<abi::GetOptionalGameFunctions>(abi::kGetOptionalGameFunctions);
    version = abi::kOptionalInterfaceVersion;
    if (getOptional && !getOptional(&optionalFunctions, &version)) optionalFunctions = {};
}

abi::EntityFactory GameLibrary::factory(const char* className) const {
    const auto begins = [&](std::string_view prefix) {
        return std::string_view(className).starts_with(prefix);
    };
    if (std::ranges::any_of(kNotClassNames, begins)) return nullptr;
    return code_.find<abi::EntityFactory>(className);
}

void* GameLibrary::function(const char* name) const {
    if (void* exact = code_.function(name)) return exact;
    for (const std::string& spelling : spellingsOf(name))
        if (void* found = code_.function(spelling.c_str())) return found;
    return nullptr;
}

}  // namespace fl::libraries::inline FL_WIDTH
