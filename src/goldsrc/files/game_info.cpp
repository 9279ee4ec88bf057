#include "goldsrc/files/game_info.h"

#include "core/base/parse.h"
#include "goldsrc/files/file_system.h"
#include "goldsrc/files/tokens.h"

namespace fl::goldsrc {
namespace {

#if defined(__x86_64__)
constexpr std::string_view kCpu = "amd64";
#elif defined(__aarch64__)
constexpr std::string_view kCpu = "arm64";
#else
#error "Game libraries exist for x86-64 and arm64 only."
#endif

// Mods name Half-Life's own library as "../valve/dlls/hl.so", and valve is searched anyway.
std::string nameInGame(std::string_view library) {
    const std::string name = canonicalName(library);
    return !name.empty() ? name
                         : "dlls/" + Path(canonicalName("x/" + std::string(library))).filename().string();
}

std::string mapName(std::string_view value) {
    constexpr std::string_view kSuffix = ".bsp";
    if (toLower(value).ends_with(kSuffix)) value.remove_suffix(kSuffix.size());
    if (constexpr size_t kFolder = sizeof "maps"; canonicalName(value).starts_with("maps/"))
        value.remove_prefix(kFolder);
    return std::string(value);
}

}  // namespace

std::string libraryForThisCpu(std::string_view name) {
    std::string stem = Path(nameInGame(name)).replace_extension().string();
    if (constexpr std::string_view kOldCpu = "_i386"; stem.ends_with(kOldCpu)) {
        stem.resize(stem.size() - kOldCpu.size());
    }
    return fl::format("{}_{}.so", stem, kCpu);
}

GameInfo parseGameInfo(std::string_view folder, std::string_view liblist) {
    GameInfo info{.folder = toLower(folder), .title = std::string(folder)};
    std::string_view windowsLibrary;
    std::string_view linuxLibrary;

    // Line by line, so that a missing value or quote spoils nothing after it.
    const char lineEnd = liblist.find('\n') != std::string_view::npos ? '\n' : '\r';
    while (!liblist.empty()) {
        const auto [line, rest] = splitOnce(liblist, lineEnd);
        liblist = rest;
        Tokens tokens(line);
        const auto first = tokens.next();
        const auto second = tokens.next();
        if (!second) continue;

        const std::string key = toLower(first->text);
        const std::string_view value = trim(second->text);
        if (key == "game" && !value.empty()) info.title = value;
        if (key == "startmap") info.startMap = mapName(value);
        if (key == "trainmap") info.trainingMap = mapName(value);
        if (key == "fallback_dir") info.fallbackFolder = canonicalName(value);
        if (key == "gamedll") windowsLibrary = value;
        if (key == "gamedll_linux") linuxLibrary = value;
        if (key == "edicts") info.edicts = parseNumber<int>(value).value_or(0);
    }
    if (windowsLibrary.empty()) windowsLibrary = linuxLibrary.empty() ? "dlls/hl.dll" : linuxLibrary;
    info.windowsLibrary = Path(nameInGame(windowsLibrary)).replace_extension(".dll");
    info.linuxLibrary =
        Path(nameInGame(linuxLibrary.empty() ? windowsLibrary : linuxLibrary)).replace_extension(".so");
    info.serverLibrary = libraryForThisCpu(info.linuxLibrary);
    info.clientLibrary = libraryForThisCpu("cl_dlls/client.so");
    return info;
}

}  // namespace fl::goldsrc
