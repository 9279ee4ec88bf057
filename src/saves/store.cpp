#include "saves/store.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <unistd.h>

#include "base/error.h"
#include "base/log.h"
#include "saves/picture.h"
#include "saves/save_file.h"

namespace fl::saves {
namespace {

constexpr std::string_view kSuffix = ".sav";
constexpr size_t kMaxNameBytes = 64;

bool isControl(char letter) {
    return static_cast<unsigned char>(letter) < ' ';
}

// Some file systems have no way to do it for a folder, and say so with EINVAL.
void flushToDisk(const Path& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file || (::fsync(file.get()) != 0 && errno != EINVAL))
        fail("cannot write {}: {}", path.string(), systemErrorText());
}

// New contents for a file, safe on the disk beside it before they take its place.
class Replacement {
public:
    Replacement(const Path& path, ByteSpan contents) : path_(path), beside_(path.string() + ".new") {
        writeFile(beside_, contents);
        flushToDisk(beside_);
    }
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() { ::unlink(beside_.c_str()); }

    void commit() const {
        if (std::rename(beside_.c_str(), path_.c_str()) != 0)
            fail("cannot write {}: {}", path_.string(), systemErrorText());
        flushToDisk(path_.parent_path());
    }

private:
    Path path_;
    Path beside_;
};

void writeNow(const Path& path, SavedGame game, const Photograph& photograph) {
    if (photograph) addPicture(game.sections, photograph());
    const Replacement fresh(path, writeSave(game));

    // By copying, so that there is no moment without a save of this name.
    const std::string name = path.stem();
    if ((name == kQuickSave || name == kAutoSave) && exists(path))
        Replacement(path.parent_path() / fl::format("{}01{}", name, kSuffix), readFile(path, kMaxSaveBytes))
            .commit();
    fresh.commit();
}

}  // namespace

Path Store::pathOf(std::string_view name) const {
    std::string plain = toLower(name);
    if (plain.ends_with(kSuffix)) plain.resize(plain.size() - kSuffix.size());
    if (plain.empty() || plain.size() > kMaxNameBytes || plain.starts_with('.') ||
        plain.find_first_of("/\\:") != std::string::npos || std::ranges::any_of(plain, isControl))
        fail("a save's name has 1 to {} letters, no slash or colon, and no dot first", kMaxNameBytes);
    return folder_ / plain.append(kSuffix);
}

void Store::write(std::string_view name, std::shared_ptr<const SavedGame> game, Photograph photograph) {
    Path path = pathOf(name);
    writing_ = std::async(std::launch::async,
                          [earlier = std::move(writing_), path = std::move(path), game = std::move(game),
                           photograph = std::move(photograph)]() mutable {
                              if (earlier.valid()) earlier.get();
                              try {
                                  // Moved out, because the future keeps this function until the next save.
                                  writeNow(path, *std::exchange(game, {}), std::exchange(photograph, {}));
                                  logInfo("Saved {}", path.string());
                              } catch (const std::exception& error) {
                                  logError("the game was not saved: {}", error.what());
                              }
                          });
}

SavedGame Store::read(std::string_view name) {
    const Path path = pathOf(name);
    finish();
    return parseSave(readFile(path, kMaxSaveBytes), path.string());
}

void Store::finish() {
    if (writing_.valid()) writing_.get();
}

}  // namespace fl::saves
