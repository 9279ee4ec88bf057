// A library for this CPU, which the system loads.
#include <unordered_map>

#include <dlfcn.h>
#include <link.h>

#include "core/base/error.h"
#include "lambdavr/game/libraries/loaded_library.h"

namespace fl::libraries::inline native {

struct LoadedLibrary::State {
    std::unique_ptr<void, int (*)(void*)> handle;

    // dladdr searches all of a library's symbols, and a save asks for each entity's functions.
    std::unordered_map<void*, bool> isOwnCode{};
    std::unordered_map<void*, const char*> names{};

    bool holds(void* address) const {
        void* library = nullptr;
        dlinfo(handle.get(), RTLD_DI_LINKMAP, static_cast<void*>(&library));
        Dl_info info;
        void* holder = nullptr;
        return dladdr1(address, &info, &holder, RTLD_DL_LINKMAP) && holder == library;
    }
};

LoadedLibrary::LoadedLibrary(const Path& path, const goldsrc::FileSystem& /*files*/)
    : state_(new State{{dlopen(absolute(path).c_str(), RTLD_NOW | RTLD_LOCAL), dlclose}}) {
    if (!state_->handle) fail("cannot load the game library ({}): it must be built for this CPU", dlerror());
}

LoadedLibrary::~LoadedLibrary() = default;

void* LoadedLibrary::function(const char* name) const {
    void* address = dlsym(state_->handle.get(), name);
    const auto [isCode, isNew] = state_->isOwnCode.try_emplace(address, false);
    if (isNew && address && state_->holds(address)) {
        Dl_info info;
        void* symbol = nullptr;
        dladdr1(address, &info, &symbol, RTLD_DL_SYMENT);
        isCode->second = symbol && ELF64_ST_TYPE(static_cast<Elf64_Sym*>(symbol)->st_info) == STT_FUNC;
    }
    return isCode->second ? address : nullptr;
}

const char* LoadedLibrary::nameOf(void* function) const {
    const auto [name, isNew] = state_->names.try_emplace(function, nullptr);
    Dl_info info;
    if (isNew && state_->holds(function) && dladdr(function, &info) && info.dli_saddr == function)
        name->second = info.dli_sname;
    return name->second;
}

void* LoadedLibrary::rootPanel(int /*width*/, int /*height*/) const {
    return nullptr;
}

int LoadedLibrary::callMethod(void* object, size_t slot) {
    using Method = int (*)(void*);
    return (*static_cast<const Method* const*>(object))[slot](object);
}

}  // namespace fl::libraries::inline native
