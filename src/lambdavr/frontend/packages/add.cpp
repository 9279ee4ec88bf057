// Installing an archive.
#include <algorithm>

#include <fcntl.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/console/syntax.h"
#include "goldsrc/files/file_system.h"
#include "lambdavr/frontend/packages/changes.h"
#include "lambdavr/frontend/packages/games.h"
#include "lambdavr/frontend/packages/plan.h"
#include "lambdavr/frontend/packages/workspace.h"

namespace fl::packages {
namespace {

constexpr size_t kMaxGames = 256;

std::string stemOf(const Path& file) {
    const Path stem = file.stem();
    return equalsIgnoringCase(stem.extension().native(), ".tar") ? stem.stem() : stem;
}

std::string someOf(std::vector<std::string> names) {
    constexpr size_t kMostShown = 12;
    std::ranges::sort(names);
    std::string text;
    for (const std::string& name : std::span(names).first(std::min(names.size(), kMostShown)))
        text += (text.empty() ? "" : ", ") + console::quotable(name);
    return names.size() > kMostShown ? fl::format("{} and {} more", text, names.size() - kMostShown) : text;
}

void assemble(const Plan& plan, const Path& folder) {
    Path made;
    for (const auto& [name, file] : plan.part.files) {
        const Path path = folder / (plan.package.game + name);
        std::error_code error;
        if (path.parent_path() != made) create_directories(made = path.parent_path(), error);
        if (!error) rename(file.path, path, error);
        if (error) fail("cannot write {}: {}", file.name, error.message());
    }
    Package described = plan.package;
    described.folder = folder;
    writeDescription(described);
}

// A game is a folder with a liblist.gam. The link leads nowhere until the package is there.
void linkLiblist(const Package& package, const Path& home) {
    const Path folder = playersFolderOf(home, package.game);
    const Path link = folder / "liblist.gam";
    std::error_code error;
    if (is_symlink(link, error) && !exists(link, error)) std::filesystem::remove(link, error);
    if (!goldsrc::childrenNamed(folder, "liblist.gam").empty()) return;
    create_directories(folder, error);
    if (!error) create_symlink(proximate(package.folder, folder) / package.game / "liblist.gam", link, error);
    if (error) fail("cannot write {}: {}", link.string(), error.message());
}

void flush(const Path& folder) {
    const Descriptor opened(::open(folder.c_str(), O_RDONLY | O_CLOEXEC));
    if (!opened || ::syncfs(opened.get()) != 0)
        fail("cannot write to {}: {}", folder.string(), systemErrorText());
}

std::string announcementOf(const Plan& plan) {
    const Package& package = plan.package;
    const std::string start =
        fl::format("{} the {} {}", plan.isUpdate ? "Updated" : "Added", nameOf(package.kind), package.title);
    switch (package.kind) {
        case Package::Kind::Game: return fl::format("{}, as {}.", start, package.game);
        case Package::Kind::AddOn:
            return fl::format("{}, as {}. It applies to all of {}.", start, package.name, package.game);
        case Package::Kind::Pack: break;
    }
    return fl::format("{}, as {}. Its maps for {}: {}.", start, package.name, package.game,
                      someOf(package.maps));
}

std::vector<std::string> hiddenByPlayers(const Plan& plan, const Path& home) {
    const Path folder = playersFolderOf(home, plan.package.game);
    std::vector<std::string> hidden;
    for (const auto& [name, file] : plan.part.files) {
        std::error_code ignored;
        if (!plan.package.overHome && name.starts_with('/') && name != "/liblist.gam" &&
            !name.ends_with(".nod") && exists(folder / name.substr(1), ignored))
            hidden.push_back(name.substr(1));
    }
    return hidden;
}

// Some mods are released as their libraries alone. Without a liblist.gam no menu would offer them.
void completeBareMods(Layout& layout, const std::set<std::string, std::less<>>& installed, const Path& work) {
    for (auto& [game, part] : layout.parts) {
        if (part.liblist() || isValves(game) || installed.contains(game)) continue;
        if (!part.files.contains("/dlls/hl.dll") && !part.files.contains("/dlls/hl.so")) continue;
        const Path file = work / ("liblist of " + game);
        writeFile(file, asBytes("gamedll \"dlls/hl.dll\"\n"));
        part.files["/liblist.gam"] = {"liblist.gam", file};
    }
}

}  // namespace

std::vector<std::string> add(const Addition& addition) {
    const Workspace workspace(addition.home);
    const Path& work = workspace.places().work;
    Unpacked unpacked = unpack(addition.file, work, addition.progress);

    const std::string stem = stemOf(addition.file);
    Planner planner(addition.data, addition.home, stem);
    Layout layout = layOut(std::move(unpacked.files), {planner.games(), goldsrc::canonicalName(addition.game),
                                                       goldsrc::canonicalName(stem)});
    layout.leftOut.insert(layout.leftOut.end(), unpacked.leftOut.begin(), unpacked.leftOut.end());
    if (layout.parts.empty())
        fail("{} holds no game library, mod or map{}{}", addition.file.string(),
             layout.leftOut.empty() ? "" : ", but only ", someOf(layout.leftOut));
    if (layout.parts.size() > kMaxGames)
        fail("{} has more games than the limit of {}", addition.file.string(), kMaxGames);

    completeBareMods(layout, planner.games(), work);
    std::vector<Plan> plans;
    plans.reserve(layout.parts.size());
    for (auto& [game, part] : layout.parts) plans.push_back(planner.planFor(game, std::move(part)));
    for (const Plan& plan : plans)
        if (!plan.stake.empty() && !addition.agrees(plan.stake))
            fail("nothing is installed without your consent, or --yes: {}", plan.stake);

    const auto stagedFolder = [&](const Plan& plan) { return work / ("new " + plan.package.name); };
    for (const Plan& plan : plans) assemble(plan, stagedFolder(plan));
    for (const Plan& plan : plans)
        if (plan.part.liblist()) linkLiblist(plan.package, addition.home);
    flush(work);

    std::vector<std::string> sentences;
    for (const Plan& plan : plans) {
        Workspace::move(stagedFolder(plan), plan.package.folder);
        sentences.push_back(announcementOf(plan));
        if (const std::vector<std::string> hidden = hiddenByPlayers(plan, addition.home); !hidden.empty())
            sentences.push_back(fl::format("Your own files come before these of its: {}.", someOf(hidden)));
    }
    if (!layout.leftOut.empty()) sentences.push_back(fl::format("Left out: {}.", someOf(layout.leftOut)));
    return sentences;
}

std::string sizeInWords(uint64_t bytes) {
    constexpr double kMegabyte = 1e6;
    const double megabytes = static_cast<double>(bytes) / kMegabyte;
    return fl::format("{:.{}f} MB", std::max(megabytes, 0.1), megabytes < 10 ? 1 : 0);
}

}  // namespace fl::packages
