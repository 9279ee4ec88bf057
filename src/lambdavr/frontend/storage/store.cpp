#include "lambdavr/frontend/storage/store.h"

#include <algorithm>

#include <unistd.h>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/replacement.h"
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

void writeNow(const Path& path, SavedGame game, const Photograph& photograph) {
    if (photograph) addPicture(game.sections, photograph());
    const Replacement fresh(path, writeSave(game));

    // By copying, so that there is no moment without a save of this name.
    const std::string name = toLower(path.stem().native());
    if ((name == kQuickSave || name == kAutoSave) && exists(path)) {
        const Path earlier = path.parent_path() / fl::format("{}01{}", name, kSuffix);
        Replacement(earlier, readFile(path, kMaxSaveBytes)).commit();
        std::error_code ignored;  // Its date is only for the menu.
        last_write_time(earlier, last_write_time(path, ignored), ignored);
    }
    fresh.commit();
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

void Store::write(std::string_view name, std::shared_ptr<const SavedGame> game, Photograph photograph) {
    Path path = pathOf(name);
    if (writesSinceIdle_ == kMaxWaitingWrites ||
        (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready))
        finish();
    ++writesSinceIdle_;
    writing_ = std::async(std::launch::async,
                          [this, earlier = std::move(writing_), path = std::move(path),
                           game = std::move(game), photograph = std::move(photograph)]() mutable {
                              if (earlier.valid()) earlier.get();
                              try {
                                  // Moved out, because the future keeps this function until the next save.
                                  writeNow(path, *std::exchange(game, {}), std::exchange(photograph, {}));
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
    return parseSave(readFile(path, kMaxSaveBytes), path.string());
}

void Store::finish() {
    if (writing_.valid()) writing_.get();
    writesSinceIdle_ = 0;
}

}  // namespace fl::saves
