#include "lambdavr/frontend/packages/workspace.h"

#include <cstdio>

#include <fcntl.h>
#include <unistd.h>

#include "core/base/error.h"
#include "lambdavr/frontend/storage/campaign.h"
#include "lambdavr/frontend/storage/store.h"

namespace fl::packages {

Workspace::Workspace(const Path& home) : home_(home), places_(home), lock_(places_.top) {
    std::error_code error;
    remove_all(places_.work, error);
    create_directories(places_.work, error);
    if (error) fail("cannot write to {}: {}", places_.top.string(), error.message());
}

Workspace::~Workspace() {
    std::error_code ignored;
    for (const Path& pack : entriesOf(places_.removedPacks)) {
        if (exists(places_.packs / pack.filename(), ignored) || !savesNeed(pack.filename()))
            rename(pack, places_.work / ("removed " + pack.filename().string()), ignored);
    }
    remove_all(places_.work, ignored);
}

void Workspace::move(const Path& from, const Path& to) {
    std::error_code ignored;  // If this fails, so does the rest, with the better cause.
    create_directories(to.parent_path(), ignored);
    const Descriptor folder(::open(to.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
    const unsigned how = exists(to, ignored) ? RENAME_EXCHANGE : 0;
    if (!folder || ::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), how) != 0)
        fail("cannot write {}: {}", to.string(), systemErrorText());
    ::fsync(folder.get());
}

bool Workspace::savesNeed(const std::string& pack) {
    if (!packsInSaves_) {
        packsInSaves_.emplace();
        for (const Path& game : entriesOf(home_)) {
            saves::Store(game / "saves").forEach([&](const saves::SavedGame& save) {
                packsInSaves_->insert(saves::campaignOf(save).pack);
            });
        }
    }
    return packsInSaves_->contains(pack);
}

}  // namespace fl::packages
