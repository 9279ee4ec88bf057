#include "lambdavr/frontend/storage/store.h"

#include <algorithm>
#include <cstdio>

#include <unistd.h>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/replacement.h"
#include "lambdavr/frontend/storage/campaign.h"
#include "lambdavr/frontend/storage/picture.h"
#include "lambdavr/link/saves/save_file.h"

namespace fl::saves {
namespace {

constexpr std::string_view kSuffix = ".sav";
constexpr size_t kMaxNameBytes = 64;
constexpr int kMaxWaitingWrites = 8;  // Each holds a thread and a game, and a config can ask for thousands.

bool isControl(char letter) {
    return static_cast<unsigned char>(letter) < ' ';
}

// `name` is in lower case.
bool isSaveFile(std::string_view name) {
    return name.ends_with(kSuffix) && name.size() <= kMaxNameBytes + kSuffix.size() &&
           !name.starts_with('.') && name.find_first_of("/\\:") == std::string_view::npos &&
           std::ranges::none_of(name, isControl);
}

std::vector<Path> filesIn(const Path& folder) {
    std::vector<Path> files;
    for (const auto& entry : entriesOf(folder)) {
        if (std::error_code ignored; entry.is_regular_file(ignored)) files.push_back(entry.path());
    }
    return files;
}

SavedGame readSave(const Path& path) {
    return parseSave(readFile(path, kMaxSaveBytes), path.string());
}

// Empty if it is missing or damaged.
std::optional<Campaign> campaignIn(const Path& path) {
    try {
        return campaignOf(readSave(path));
    } catch (const Error&) {
        return std::nullopt;
    }
}

// The saves of one kind that the program names: the latest, and the one before.
struct Series {
    Path latest;
    Path earlier;
};

// "quick" and "quick01", or "quick-PACK-MAP" and "quick01-PACK-MAP".
Series seriesOf(const Path& folder, std::string_view kind, std::string ending) {
    std::ranges::replace_if(
        ending, [](char c) { return isControl(c) || c == '/' || c == '\\' || c == ':'; }, '-');
    ending = ending.substr(0, kMaxNameBytes - kind.size() - 2);
    return {folder / fl::format("{}{}{}", kind, ending, kSuffix),
            folder / fl::format("{}01{}{}", kind, ending, kSuffix)};
}

// The latest becomes the earlier. If the one that this replaces is of another campaign, it moves to a series
// of that campaign's own.
void keepLatest(const Path& latest, std::string_view kind, const Campaign& campaign) {
    const Path folder = latest.parent_path();
    const Path earlier = seriesOf(folder, kind, campaign.nameFor("")).earlier;
    std::error_code ignored;
    if (const std::optional<Campaign> other = campaignIn(earlier); other && *other != campaign) {
        const std::string start = other->firstMap.empty() ? "campaign" : other->firstMap;
        const Series own = seriesOf(folder, kind, other->nameFor("") + '-' + start);
        rename(own.latest, own.earlier, ignored);
        if (std::rename(earlier.c_str(), own.latest.c_str()) != 0)
            fail("cannot write {}: {}", own.latest.string(), systemErrorText());
    }
    // By copying, so that there is no moment without a save of this name.
    Replacement(earlier, readFile(latest, kMaxSaveBytes)).commit();
    last_write_time(earlier, last_write_time(latest, ignored), ignored);  // Its date is only for the menu.
}

void writeNow(const Path& path, SavedGame game, const Photograph& photograph,
              const Store::Afterwards& afterwards) {
    if (photograph) addPicture(game.sections, photograph());
    const Bytes file = writeSave(game);
    const Campaign campaign = campaignOf(game);

    const FolderLock lock(path.parent_path());
    const Replacement fresh(path, file);
    for (const std::string_view kind : {kQuickSave, kAutoSave, kRescueSave}) {
        if (equalsIgnoringCase(path.stem().native(), campaign.nameFor(kind)) && exists(path))
            keepLatest(path, kind, campaign);
    }
    fresh.commit();
    if (afterwards) afterwards(path.parent_path());
}

}  // namespace

Path Store::pathOf(std::string_view name) const {
    const std::string file = toLower(name) + std::string(toLower(name).ends_with(kSuffix) ? "" : kSuffix);
    if (!isSaveFile(file))
        fail("a save's name has 1 to {} letters, no slash or colon, and no dot first", kMaxNameBytes);

    // Players rename their saves.
    if (std::error_code ignored; !exists(folder_ / file, ignored)) {
        for (const Path& path : filesIn(folder_)) {
            if (equalsIgnoringCase(path.filename().native(), file)) return path;
        }
    }
    return folder_ / file;
}

std::vector<Store::Listing> Store::list() const {
    std::vector<Listing> saves;
    for (const Path& path : filesIn(folder_)) {
        std::error_code error;
        const auto written = std::chrono::file_clock::to_sys(last_write_time(path, error));
        if (error || !isSaveFile(toLower(path.filename().native()))) continue;
        // That of "a.sav.sav" keeps its suffix, or it would name "a.sav".
        saves.push_back(
            {written, toLower(path.stem().native()).ends_with(kSuffix) ? path.filename() : path.stem()});
    }
    std::ranges::sort(saves, [](const Listing& a, const Listing& b) {
        return a.written != b.written ? a.written > b.written : a.name < b.name;
    });
    return saves;
}

void Store::remove(std::string_view name) {
    finish();
    const Path path = pathOf(name);
    if (::unlink(path.c_str()) != 0) fail("cannot delete {}: {}", path.string(), systemErrorText());
}

void Store::write(std::string_view name, std::shared_ptr<const SavedGame> game, Photograph photograph,
                  Afterwards afterwards) {
    Path path = pathOf(name);
    if (writesSinceIdle_ == kMaxWaitingWrites ||
        (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready))
        finish();
    ++writesSinceIdle_;
    writing_ = std::async(std::launch::async, [this, earlier = std::move(writing_), path = std::move(path),
                                               game = std::move(game), photograph = std::move(photograph),
                                               afterwards = std::move(afterwards)]() mutable {
        if (earlier.valid()) earlier.get();
        try {
            // Moved out, because the future keeps this function until the next save.
            writeNow(path, *std::exchange(game, {}), std::exchange(photograph, {}), afterwards);
            logInfo("Saved {}", path.string());
        } catch (const std::exception& error) {
            logError("the game was not saved: {}", error.what());
            const std::scoped_lock lock(mutex_);
            failure_ = error.what();
        }
    });
}

std::optional<std::string> Store::takeFailure() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(failure_, std::nullopt);
}

SavedGame Store::read(std::string_view name) {
    const Path path = pathOf(name);
    finish();
    return readSave(path);
}

bool Store::forEach(const std::function<void(const SavedGame&)>& visit) {
    bool allRead = true;
    for (const Listing& save : list()) {
        try {
            visit(read(save.name));
        } catch (const Error&) {
            allRead = false;
        }
    }
    return allRead;
}

void Store::finish() {
    if (writing_.valid()) writing_.get();
    writesSinceIdle_ = 0;
}

}  // namespace fl::saves
