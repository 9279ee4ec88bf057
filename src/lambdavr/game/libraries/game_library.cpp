#include "lambdavr/game/libraries/game_library.h"

#include <algorithm>

#include <dlfcn.h>
#include <link.h>

#include "core/base/error.h"
#include "goldsrc/files/file_system.h"
#include "lambdavr/link/saves/save_file.h"

namespace fl::libraries {
namespace {

// How the exports that make no entity begin: C++ and runtime symbols, and entry points for engines.
constexpr std::string_view kNotClassNames[] = {
    "_",          abi::kGiveEngineFunctions, abi::kGetGameFunctionsOldForm, abi::kGetOptionalGameFunctions,
    "Server_Get", "CreateInterface",
};

}  // namespace

GameLibrary::GameLibrary(const Path& path)
    : path_(path), handle_(dlopen(absolute(path).c_str(), RTLD_NOW | RTLD_LOCAL), dlclose) {
    if (!handle_) fail("cannot load the game library ({}): it must be built for this CPU", dlerror());
    checksum_ = saves::checksumOf(readFile(path, goldsrc::kMaxFileBytes));
}

void GameLibrary::connect(const abi::EngineFunctions& engine, abi::Globals& globals,
                          abi::GameFunctions& functions,
                          abi::OptionalGameFunctions& optionalFunctions) const {
    const auto give = reinterpret_cast<abi::GiveEngineFunctions>(function(abi::kGiveEngineFunctions));
    const auto get = reinterpret_cast<abi::GetGameFunctions>(function(abi::kGetGameFunctions));
    const auto getOldForm =
        reinterpret_cast<abi::GetGameFunctionsOldForm>(function(abi::kGetGameFunctionsOldForm));
    if (!give || (!get && !getOldForm))
        fail("{} is not a game's server library: check gamedll_linux in liblist.gam", path_.string());

    give(&engine, &globals);
    int version = abi::kInterfaceVersion;
    if (!(get ? get(&functions, &version) : getOldForm(&functions, version)))
        fail("{} does not have interface version {}: use a library for Half-Life 1.1 or later",
             path_.string(), abi::kInterfaceVersion);

    const auto getOptional =
        reinterpret_cast<abi::GetOptionalGameFunctions>(function(abi::kGetOptionalGameFunctions));
    version = abi::kOptionalInterfaceVersion;
    if (getOptional && !getOptional(&optionalFunctions, &version)) optionalFunctions = {};
}

abi::EntityFactory GameLibrary::factory(const char* className) const {
    const auto begins = [&](std::string_view prefix) {
        return std::string_view(className).starts_with(prefix);
    };
    if (std::ranges::any_of(kNotClassNames, begins)) return nullptr;
    return reinterpret_cast<abi::EntityFactory>(function(className));
}

void* GameLibrary::function(const char* name) const {
    void* address = dlsym(handle_.get(), name);
    const auto [isCode, isNew] = isOwnCode_.try_emplace(address, false);
    if (isNew && address && holds(address)) {
        Dl_info info;
        void* symbol = nullptr;
        dladdr1(address, &info, &symbol, RTLD_DL_SYMENT);
        isCode->second = symbol && ELF64_ST_TYPE(static_cast<Elf64_Sym*>(symbol)->st_info) == STT_FUNC;
    }
    return isCode->second ? address : nullptr;
}

const char* GameLibrary::nameOf(void* function) const {
    const auto [name, isNew] = names_.try_emplace(function, nullptr);
    Dl_info info;
    if (isNew && holds(function) && dladdr(function, &info) && info.dli_saddr == function)
        name->second = info.dli_sname;
    return name->second;
}

bool GameLibrary::holds(void* address) const {
    void* library = nullptr;
    dlinfo(handle_.get(), RTLD_DI_LINKMAP, static_cast<void*>(&library));
    Dl_info info;
    void* holder = nullptr;
    return dladdr1(address, &info, &holder, RTLD_DL_LINKMAP) && holder == library;
}

}  // namespace fl::libraries
