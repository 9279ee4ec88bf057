#include "core/base/replacement.h"

#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <unistd.h>

#include "core/base/error.h"

namespace fl {

Replacement::Replacement(const Path& path, ByteSpan contents) : path_(path), beside_(path.string() + ".new") {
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
