#include "base/replacement.h"

#include <cerrno>
#include <cstdio>
#include <memory>

#include <fcntl.h>
#include <unistd.h>

#include "base/error.h"

namespace fl {

Replacement::Replacement(const Path& path, ByteSpan contents) : path_(path), beside_(path.string() + ".new") {
    std::error_code ignored;  // If this fails, so does fopen(), with the better message.
    create_directories(path.parent_path(), ignored);

    // Always the same name, so that what killed processes leave does not pile up.
    ::unlink(beside_.c_str());
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(beside_.c_str(), "wxe"),
                                                               std::fclose);
    if (!file || std::fwrite(contents.data(), 1, contents.size(), file.get()) != contents.size() ||
        std::fflush(file.get()) != 0 || ::fsync(::fileno(file.get())) != 0) {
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
