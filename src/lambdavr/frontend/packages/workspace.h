// The right to change a home folder's packages, and an empty folder to do that in.
#pragma once

#include <set>

#include "core/base/replacement.h"
#include "lambdavr/frontend/packages/package.h"

namespace fl::packages {

class Workspace {
public:
    // Both clear away what is left over, by this change or by one that was interrupted.
    explicit Workspace(const Path& home);
    ~Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    const Places& places() const { return places_; }

    // In one step, which is on the disk when it returns. What was at `to` is then at `from`.
    static void move(const Path& from, const Path& to);

    // Whether a save of any game was made in that pack.
    bool savesNeed(const std::string& pack);

private:
    Path home_;
    Places places_;
    FolderLock lock_;
    std::optional<std::set<std::string>> packsInSaves_;
};

}  // namespace fl::packages
