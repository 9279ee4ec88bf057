#include "platform/steamvr/refresh_rate.h"

#include <cstdlib>

#include "platform/steamvr/connection.h"
#include "platform/steamvr/installation.h"

namespace fl::steamvr {

std::vector<std::string> applicationKeys(std::string_view application) {
    const char* title = std::getenv("SteamAppId");
    if (title != nullptr && std::string_view(title) != "0") return {fl::format("steam.app.{}", title)};

    // All clients from one program file share the key of the first that connected.
    const std::string program = std::filesystem::read_symlink("/proc/self/exe").filename();
    return {fl::format("system.generated.openxr.{}.{}", application, program), "system.generated." + program};
}

void setRefreshRate(std::span<const std::string> keys, int hertz) {
    const Connection connection(runtimeFolder(), Application::Utility);
    void* const* settings = connection.functions(kSettingsVersion);
    if (settings == nullptr) fail("SteamVR does not serve {}", kSettingsVersion);
    for (const std::string& key : keys) {
        int32_t error = 0;
        Table{settings}[kSetInteger](key.c_str(), "preferredRefreshRate", hertz, &error);
        if (error != 0) fail("SteamVR refuses the setting for {} (error {})", key, error);
    }
}

}  // namespace fl::steamvr
