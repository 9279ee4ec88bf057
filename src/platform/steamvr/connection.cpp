#include "platform/steamvr/connection.h"

#include <dlfcn.h>

#include "platform/steamvr/installation.h"

namespace fl::steamvr {
namespace {

constexpr int32_t kNoServer = 121;

template <typename Signature>
Signature* exported(void* library, const char* name) {
    void* function = ::dlsym(library, name);
    if (function == nullptr) fail("SteamVR's library lacks {}; update SteamVR", name);
    return reinterpret_cast<Signature*>(function);
}

void* load(const Path& runtime) {
    void* library = ::dlopen(libraryIn(runtime).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr)
        fail("cannot load SteamVR: {}; install it, or set VR_OVERRIDE to its folder", ::dlerror());
    return library;
}

void connect(void* library, Application application) {
    const auto describe = exported<const char*(int32_t)>(library, "VR_GetVRInitErrorAsEnglishDescription");
    int32_t error = 0;
    exported<uint32_t(int32_t*, Application, const char*)>(library, "VR_InitInternal2")(&error, application,
                                                                                        nullptr);
    if (error == kNoServer)
        throw Unavailable(fl::format("SteamVR is not running ({}); start it first", describe(error)));
    if (error != 0) throw Unavailable(fl::format("SteamVR refuses the connection: {}", describe(error)));
}

}  // namespace

Connection::Connection(const Path& runtime, Application application)
    : library_(load(runtime)), disconnect_(exported<void()>(library_, "VR_ShutdownInternal")) {
    // Connecting as an overlay would start SteamVR. Connecting in the background fails instead.
    if (application == Application::Overlay) {
        connect(library_, Application::Background);
        disconnect_();
    }
    connect(library_, application);
}

void* const* Connection::functions(const char* version) const {
    int32_t error = 0;
    void* table = exported<void*(const char*, int32_t*)>(library_, "VR_GetGenericInterface")(
        fl::format("FnTable:{}", version).c_str(), &error);
    return error == 0 ? static_cast<void* const*>(table) : nullptr;
}

}  // namespace fl::steamvr
