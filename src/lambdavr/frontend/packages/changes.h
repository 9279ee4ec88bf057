// Adding and removing. Whatever interrupts either, each package is whole or absent, as it comes and goes by
// one rename. One change runs at a time in a home folder, and a second waits.
#pragma once

#include "lambdavr/frontend/packages/archive.h"
#include "lambdavr/frontend/packages/package.h"

namespace fl::packages {

// Asked before anything changes, and only where something is at stake. It gets that as a sentence with no
// stop.
using Consent = std::function<bool(const std::string&)>;

struct Addition {
    Path file;  // An archive, or one map.
    Path data;
    Path home;
    std::string game{goldsrc::kHalfLife};  // For what does not say which game it belongs to.
    Consent agrees;
    Progress progress = [](float) {};
};

// Both return sentences for the player, and throw if nothing has changed.
std::vector<std::string> add(const Addition& addition);

// `name` is a package's, or that of a game that was copied into the home folder. Saves and grips stay.
std::vector<std::string> remove(const Path& home, std::string_view name, const Consent& agrees);

// "12 MB".
std::string sizeInWords(uint64_t bytes);

}  // namespace fl::packages
