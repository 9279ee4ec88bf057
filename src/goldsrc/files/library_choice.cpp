#include "goldsrc/files/library_choice.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <map>
#include <set>

#include "core/base/error.h"
#include "goldsrc/files/library_file.h"
#include "goldsrc/files/tokens.h"

namespace fl::goldsrc {
namespace {

using Copy = FileSystem::Copy;

constexpr const char* kHalfLifeServer = "dlls/hl.dll";
constexpr double kLeastShareOfClasses = 0.9;

struct Names {
    std::vector<std::string> rebuilds;
    std::string forWindows;
    std::string forLinux;
};

bool isHalfLifes(const Copy& library) {
    return equalsIgnoringCase(library.path.parent_path().parent_path().filename().native(), kHalfLife);
}

// Valve's server for Linux once came as hl_i386.so and hl_amd64.so, and mods copied the whole folder.
bool isLeftoverRebuild(const FileSystem& files, const Copy& rebuild) {
    const auto isBeside = [&](const Copy& other) {
        return absolute(other.path).parent_path() == rebuild.path.parent_path();
    };
    const auto isOfSameGame = [&](const Copy& other) { return other.rank == rebuild.rank; };
    return rebuild.path.stem() == "hl_amd64" &&
           std::ranges::any_of(files.copiesOf("dlls/hl_i386.so"), isBeside) &&
           std::ranges::none_of(files.copiesOf(files.game().clientLibrary), isOfSameGame);
}

// The game's own before those that it falls back on. In each game a rebuild comes first, as it is faster.
// Then the DLL, as a mod's Linux files are often Half-Life's, left over.
std::multimap<int, Copy> candidatesFor(const FileSystem& files, const Names& names) {
    std::multimap<int, Copy> byRank;
    const auto add = [&](const std::string& name, const auto& accepts) {
        for (Copy copy : files.copiesOf(name)) {
            copy.path = absolute(copy.path);
            if (!copy.packed && accepts(copy)) byRank.emplace(copy.rank, copy);
        }
    };
    for (const std::string& name : names.rebuilds)
        add(name, [&](const Copy& one) { return !isLeftoverRebuild(files, one); });
    add(names.forLinux, isHalfLifes);
    add(names.forWindows, [](const Copy&) { return true; });
    add(names.forLinux, std::not_fn(isHalfLifes));
    return byRank;
}

// The first that `check` does not throw for. `fault` is what it threw first.
struct Usable {
    std::optional<Copy> library;
    std::string fault;
    int faultRank = 0;

    bool standsIn() const { return !fault.empty() && (!library || library->rank > faultRank); }
};

Usable firstUsable(const std::multimap<int, Copy>& candidates, void (*check)(const Copy&)) {
    Usable usable;
    for (const auto& [rank, candidate] : candidates) {
        try {
            check(candidate);
            usable.library = candidate;
            break;
        } catch (const Error& error) {
            if (usable.fault.empty()) usable = {std::nullopt, error.what(), rank};
        }
    }
    return usable;
}

bool mentions(ByteSpan library, std::string_view word) {
    return ::memmem(library.data(), library.size(), word.data(), word.size()) != nullptr;
}

void checkServer(const Copy& library) {
    isInterpreted(library.path);
}

// Many clients call OpenGL for a shadow or some fog, and do without. One that asks for extensions has a
// renderer.
void checkClient(const Copy& library) {
    if (!isInterpreted(library.path) || isHalfLifes(library)) return;
    const Bytes file = readFile(library.path, kMaxFileBytes);
    if (mentions(file, "wglGetProcAddress") || mentions(file, "glXGetProcAddress"))
        fail("its client library draws with OpenGL");
    if (mentions(file, "VGUI_Panel0")) fail("its client library needs VGUI2");
}

// Blue Shift has its entities in the second lump, and not the first.
void addClassesOf(ByteSpan map, std::set<std::string>& classes) {
    std::array<uint32_t, 5> header{};
    if (map.size() >= sizeof header) std::memcpy(header.data(), map.data(), sizeof header);
    for (const auto& [offset, size] : {std::pair(header[1], header[2]), std::pair(header[3], header[4])}) {
        Tokens tokens(asText(map).substr(std::min<size_t>(offset, map.size()), size));
        while (const std::optional<Token> key = tokens.next()) {
            if (const auto value = key->text == "classname" ? tokens.next() : std::nullopt)
                classes.emplace(value->text);
        }
    }
}

std::set<std::string> ownMapsOf(const FileSystem& files, size_t most) {
    std::set<std::string> maps;
    for (const std::string& name : files.list("maps", ".bsp")) {
        if (maps.size() < most && std::ranges::count(files.copiesOf(name), 0, &Copy::rank) != 0)
            maps.insert(name);
    }
    return maps;
}

struct Coverage {
    std::set<std::string> classes;
    std::vector<std::string> lacking;
};

// By the game's first map and some of its own.
Coverage coverageOf(const FileSystem& files, const Path& server) {
    constexpr size_t kMostMaps = 7;
    constexpr size_t kMostClasses = 1024;
    std::set<std::string> maps = ownMapsOf(files, kMostMaps);
    maps.insert(canonicalName(fl::format("maps/{}.bsp", files.game().startMap)));
    Coverage coverage;
    for (const std::string& name : maps)
        addClassesOf(files.readIfPresent(name).value_or(Bytes()), coverage.classes);
    if (coverage.classes.size() > kMostClasses) fail("its maps have over {} kinds of entity", kMostClasses);

    const Bytes library = readFile(server, kMaxFileBytes);
    for (const std::string& name : coverage.classes)
        if (!mentions(library, {name.c_str(), name.size() + 1})) coverage.lacking.push_back(name);
    return coverage;
}

std::string someOf(const std::vector<std::string>& names) {
    constexpr size_t kMostShown = 5;
    std::string text;
    for (const std::string& name : std::span(names).first(std::min(names.size(), kMostShown)))
        text += fl::format("{}{:.64}", text.empty() ? "" : ", ", name);
    return names.size() > kMostShown ? fl::format("{} and {} more", text, names.size() - kMostShown) : text;
}

std::string cureFor(const FileSystem& files) {
    return files.game().folder == kHalfLife ? "use Steam's \"Verify integrity of game files\""
                                            : "install the game again, and Half-Life too if it is a mod";
}

}  // namespace

LibraryChoice chooseServerLibrary(const FileSystem& files) {
    const GameInfo& game = files.game();
    const std::string ownRebuild = libraryForThisCpu(game.windowsLibrary);
    const Usable named = firstUsable(
        candidatesFor(files, {{game.serverLibrary, ownRebuild}, game.windowsLibrary, game.linuxLibrary}),
        checkServer);

    // A stale gamedll_linux leads to Half-Life's library, although gamedll names the mod's.
    const bool isByStaleName = named.library && named.library->rank > 0 && isHalfLifes(*named.library) &&
                               ownRebuild != libraryForThisCpu(kHalfLifeServer);
    if (named.library && !named.standsIn() && !isByStaleName) return {named.library->path};

    const std::string cause = !named.fault.empty()
                                  ? named.fault
                                  : fl::format("the game library {}.dll or .so is missing",
                                               Path(game.windowsLibrary).replace_extension().string());
    std::optional<Copy> nearest = named.library;
    if (!nearest)
        nearest =
            firstUsable(
                candidatesFor(files, {{libraryForThisCpu(kHalfLifeServer)}, kHalfLifeServer, "dlls/hl.so"}),
                checkServer)
                .library;
    if (!nearest) fail("{}: {}", cause, cureFor(files));

    const auto [classes, lacking] = coverageOf(files, nearest->path);
    if (classes.empty() || static_cast<double>(classes.size() - lacking.size()) <
                               kLeastShareOfClasses * static_cast<double>(classes.size()))
        fail("{}: {}", cause, cureFor(files));
    return {nearest->path,
            fl::format("{}: it plays by Half-Life's rules, without its own weapons and monsters{}{}", cause,
                       lacking.empty() ? "" : ", and its maps lack ", someOf(lacking))};
}

LibraryChoice chooseClientLibrary(const FileSystem& files) {
    const Usable usable = firstUsable(
        candidatesFor(files, {{files.game().clientLibrary}, "cl_dlls/client.dll", "cl_dlls/client.so"}),
        checkClient);
    if (!usable.library) {
        return {std::nullopt, fl::format("{}: it plays without a HUD, titles or weapons' effects",
                                         usable.fault.empty() ? "it has no client library" : usable.fault)};
    }
    if (!usable.standsIn()) return {usable.library->path};
    return {usable.library->path,
            fl::format("{}: it plays with Half-Life's HUD, and without its own effects", usable.fault)};
}

Verdict verdictOn(const FileSystem& files) {
    Verdict verdict;
    try {
        const auto take = [&](const LibraryChoice& choice) {
            if (!choice.shortfall.empty()) verdict.shortfalls.push_back(choice.shortfall);
            return choice.path;
        };
        verdict.server = take(chooseServerLibrary(files));
        verdict.client = take(chooseClientLibrary(files));
        const std::string map = fl::format("maps/{}.bsp", files.game().startMap);
        if (files.exists(map)) return verdict;
        if (files.listBelow("maps", ".bsp").empty())
            fail("its first map, {}, is missing: {}", map, cureFor(files));
        verdict.shortfalls.push_back(
            fl::format("its first map, {}, is missing: choose another under New game", map));
    } catch (const Error& error) {
        verdict.obstacle = error.what();
    }
    return verdict;
}

}  // namespace fl::goldsrc
