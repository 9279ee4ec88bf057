#include "platform/steamvr/installation.h"

#include <fstream>

#include <nlohmann/json.hpp>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/parse.h"
#include "core/base/process.h"

namespace fl::steamvr {
namespace {

Path registryFile() {
    if (Path file = pathFromEnvironment("VR_PATHREG_OVERRIDE"); !file.empty()) return file;
    const Path settings = pathFromEnvironment("XDG_CONFIG_HOME");
    return (settings.empty() ? pathFromEnvironment("HOME") / ".config" : settings) /
           "openvr/openvrpaths.vrpath";
}

// Files under /proc give their size as 0, and may be gone at any moment.
std::string startOf(const Path& file, char end) {
    std::string text;
    std::getline(std::ifstream(file), text, end);
    return text;
}

}  // namespace

Path runtimeFolder() {
    if (Path folder = pathFromEnvironment("VR_OVERRIDE"); !folder.empty()) return folder;
    const Path registry = registryFile();
    if (std::error_code ignored; !std::filesystem::exists(registry, ignored)) return "/opt/steamvr";
    try {
        return nlohmann::json::parse(asText(readFile(registry, size_t{1} << 20)))
            .at("runtime")
            .at(0)
            .get<std::string>();
    } catch (const nlohmann::json::exception&) {
        fail("{} names no runtime; start SteamVR once, or set VR_OVERRIDE to its folder", registry.string());
    }
}

Path libraryIn(const Path& runtime) {
#ifdef __aarch64__
    return runtime / "bin/linuxarm64/libopenvr_api.so";
#else
    return runtime / "bin/linux64/libopenvr_api.so";
#endif
}

Descriptor watchProcess(std::string_view name, const Path& runtime) {
    std::optional<int> found;
    for (const auto& entry : entriesOf("/proc")) {
        const std::optional<int> id = parseNumber<int>(entry.path().filename().native());
        if (!id || startOf(entry.path() / "comm", '\n') != name) continue;
        const std::string program = startOf(entry.path() / "cmdline", '\0');  // Empty once it has ended.
        if (program.empty()) continue;
        found = id;
        if (program.starts_with((runtime / "").native())) break;
    }
    return Descriptor(found ? static_cast<int>(::syscall(SYS_pidfd_open, *found, 0)) : -1);
}

}  // namespace fl::steamvr
