#include "platform/steamvr/refresh_rate.h"

#include <cstdlib>

#include "platform/steamvr/connection.h"
#include "platform/steamvr/installation.h"

namespace fl::steamvr {
namespace {

constexpr Slot<int32_t(const char* section, const char* key, int32_t* error)> kGetInteger{6};

// The second holds what we last wrote to the first, which tells our own entry from the wearer's.
constexpr const char* kRate = "preferredRefreshRate";
constexpr const char* kOwnRate = "framelightRefreshRate";

}  // namespace

std::vector<std::string> applicationKeys(std::string_view application) {
    const char* title = std::getenv("SteamAppId");
    if (title != nullptr && std::string_view(title) != "0") return {fl::format("steam.app.{}", title)};

    // All clients from one program file share the key of the first that connected.
    const std::string program = std::filesystem::read_symlink("/proc/self/exe").filename();
    return {fl::format("system.generated.openxr.{}.{}", application, program), "system.generated." + program};
}

bool setRefreshRate(std::span<const std::string> keys, int hertz) {
    const Connection connection(runtimeFolder(), Application::Utility);
    void* const* settings = connection.functions(kSettingsVersion);
    if (settings == nullptr) fail("SteamVR does not serve {}", kSettingsVersion);
    const auto get = [&](const std::string& key, const char* name) {
        int32_t error = 0;
        const int32_t value = Table{settings}[kGetInteger](key.c_str(), name, &error);
        return error == 0 ? value : 0;
    };
    for (const std::string& key : keys) {
        const int32_t present = get(key, kRate);
        if (present > 0 && present != hertz && present != get(key, kOwnRate)) return false;
    }
    for (const std::string& key : keys) {
        for (const char* name : {kOwnRate, kRate}) {
            int32_t error = 0;
            Table{settings}[kSetInteger](key.c_str(), name, hertz, &error);
            if (error != 0) fail("SteamVR refuses the setting for {} (error {})", key, error);
        }
    }
    return true;
}

void changeRefreshRate(Vrcmd& vrcmd, std::span<const std::string> keys, int hertz) {
    for (const std::string& key : keys) {
        for (const char* name : {kRate, kOwnRate})
            vrcmd.run({"--set-settings-int", fl::format("{}.{}", key, name), std::to_string(hertz)});
    }
}

}  // namespace fl::steamvr
