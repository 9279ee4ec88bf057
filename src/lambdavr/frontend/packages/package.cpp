#include "lambdavr/frontend/packages/package.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/log.h"

namespace fl::packages {
namespace {

constexpr const char* kDescription = ".package.json";
constexpr size_t kMaxDescriptionBytes = 8 << 20;
constexpr int kFormat = 1;
constexpr std::array<std::string_view, 3> kKindNames{"mod", "add-on", "map pack"};

std::optional<Package> packageAt(const Path& folder) {
    if (std::error_code ignored; !exists(folder / kDescription, ignored)) return std::nullopt;
    try {
        const auto json =
            nlohmann::json::parse(asText(readFile(folder / kDescription, kMaxDescriptionBytes)));
        const auto* kind = std::ranges::find(kKindNames, json.at("kind").get<std::string>());
        if (json.at("format") != kFormat || kind == kKindNames.end()) fail("a later lambdavr wrote it");
        return Package{.kind = static_cast<Package::Kind>(kind - kKindNames.begin()),
                       .name = folder.filename(),
                       .title = json.at("title"),
                       .game = json.at("game"),
                       .maps = json.at("maps"),
                       .bytes = json.at("bytes"),
                       .version = json.at("version"),
                       .overHome = json.at("over_home"),
                       .folder = folder};
    } catch (const std::exception& error) {
        logWarning("{} is left out: {}", folder.string(), error.what());
        return std::nullopt;
    }
}

}  // namespace

std::string_view nameOf(Package::Kind kind) {
    return kKindNames[static_cast<size_t>(kind)];
}

std::vector<Package> packagesIn(const Path& place) {
    std::vector<Package> packages;
    for (const Path& folder : entriesOf(place))
        if (std::optional<Package> package = packageAt(folder)) packages.push_back(*std::move(package));
    std::ranges::sort(packages, std::greater(),
                      [](const Package& one) { return std::tie(one.version, one.name); });
    return packages;
}

std::vector<Package> installedPackages(const Path& home) {
    std::vector<Package> packages = packagesIn(Places(home).mods);
    std::ranges::move(packagesIn(Places(home).packs), std::back_inserter(packages));
    return packages;
}

std::optional<Package> findPack(const Path& home, std::string_view name) {
    if (name.starts_with('.') || name.find('/') != std::string_view::npos) return std::nullopt;
    const Places places(home);
    std::optional<Package> pack = packageAt(places.packs / name);
    return pack ? pack : packageAt(places.removedPacks / name);
}

void writeDescription(const Package& package) {
    const nlohmann::ordered_json json{{"format", kFormat},          {"kind", nameOf(package.kind)},
                                      {"title", package.title},     {"game", package.game},
                                      {"maps", package.maps},       {"bytes", package.bytes},
                                      {"version", package.version}, {"over_home", package.overHome}};
    writeFile(package.folder / kDescription,
              asBytes(json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace)));
}

}  // namespace fl::packages
