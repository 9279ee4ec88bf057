#include "core/base/replacement.h"

#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/base/error.h"

namespace fl {
namespace {

// The last need not exist yet.
Path endOfLinks(Path path) {
    constexpr int kMostLinks = 40;
    std::error_code ignored;
    for (int links = 0; links < kMostLinks && is_symlink(path, ignored); ++links)
        path = path.parent_path() / read_symlink(path, ignored);
    return path;
}

}  // namespace

FolderLock::FolderLock(const Path& folder) {
    std::error_code ignored;  // If this fails, so does the writing, with the better cause.
    create_directories(folder, ignored);
    folder_ = Descriptor(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    TEMP_FAILURE_RETRY(::flock(folder_.get(), LOCK_EX));
}

Replacement::Replacement(const Path& path, ByteSpan contents)
    : path_(endOfLinks(path)), beside_(path_.string() + ".new") {
    // Always the same name, so that what killed processes leave does not pile up.
    const Descriptor file = createFile(beside_, contents, Readers::Anyone);
    if (!file || ::fsync(file.get()) != 0) {
        const std::string cause = systemErrorText();
        ::unlink(beside_.c_str());
        fail("cannot write {}: {}", path.string(), cause);
    }
}

Replacement::~Replacement() {
    ::unlink(beside_.c_str());
}

void Replacement::commit() const {
    const Descriptor folder(::open(absolute(path_).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
    // Some file systems have no way to flush a folder, and say so with EINVAL.
    if (!folder || std::rename(beside_.c_str(), path_.c_str()) != 0 ||
        (::fsync(folder.get()) != 0 && errno != EINVAL))
        fail("cannot write {}: {}", path_.string(), systemErrorText());
}

}  // namespace fl
