#include "base/replacement.h"

#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <unistd.h>

#include "base/error.h"

namespace fl {
namespace {

// Some file systems have no way to do it for a folder, and say so with EINVAL.
void flushToDisk(const Path& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file || (::fsync(file.get()) != 0 && errno != EINVAL))
        fail("cannot write {}: {}", path.string(), systemErrorText());
}

}  // namespace

Replacement::Replacement(const Path& path, ByteSpan contents) : path_(path), beside_(path.string() + ".new") {
    writeFile(beside_, contents);
    flushToDisk(beside_);
}

Replacement::~Replacement() {
    ::unlink(beside_.c_str());
}

void Replacement::commit() const {
    if (std::rename(beside_.c_str(), path_.c_str()) != 0)
        fail("cannot write {}: {}", path_.string(), systemErrorText());
    flushToDisk(absolute(path_).parent_path());
}

}  // namespace fl
