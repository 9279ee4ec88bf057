// What a part of an archive is, and which installed package it is the next version of.
#pragma once

#include "lambdavr/frontend/packages/games.h"
#include "lambdavr/frontend/packages/layout.h"
#include "lambdavr/frontend/packages/package.h"

namespace fl::packages {

struct Plan {
    Package package;  // With the folder that it will have.
    Part part;
    bool isUpdate = false;
    std::string stake;  // What the player must agree to, if anything.
};

class Planner {
public:
    // `archiveName` is without its extension.
    Planner(Path data, Path home, std::string archiveName);

    // The folders of the installed ones.
    std::set<std::string, std::less<>> games() const;

    // Throws if no game can have that name.
    Plan planFor(const std::string& game, Part part);

private:
    const FoundGame* earlierVersionOf(const goldsrc::GameInfo& game, bool isNamed) const;
    const Package* earlierVersionOf(const Plan& plan) const;
    std::string freshName(std::string_view wish) const;

    Path data_;
    Path home_;
    std::string archiveName_;
    std::vector<FoundGame> games_;
    std::vector<Package> packages_;  // Removed and planned ones too.
};

// "My Mod" for "My Mod-v1.2 (1)", but "Episode 2" stays.
std::string_view withoutVersion(std::string_view name);

// <home>/<game>, in the spelling that it has already. A second folder would hide the first one's saves.
Path playersFolderOf(const Path& home, const std::string& game);

}  // namespace fl::packages
