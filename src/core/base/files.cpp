#include "core/base/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/error.h"

namespace fl {

Descriptor::~Descriptor() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

Bytes readFile(const Path& path, size_t limit) {
    // O_NONBLOCK: opening a named pipe would otherwise wait for a writer.
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status{};
    if (!file || ::fstat(file.get(), &status) != 0)
        fail("cannot read {}: {}", path.string(), systemErrorText());
    if (!S_ISREG(status.st_mode)) fail("cannot read {}: not a regular file", path.string());
    if (std::cmp_greater(status.st_size, limit)) {
        fail("{} has {} bytes, over the limit of {}", path.string(), status.st_size, limit);
    }

    Bytes contents(status.st_size);
    size_t filled = 0;
    while (filled < contents.size()) {
        const ssize_t count = ::read(file.get(), contents.data() + filled, contents.size() - filled);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) fail("cannot read {}: {}", path.string(), systemErrorText());
        if (count > 0) filled += count;
    }
    contents.resize(filled);
    return contents;
}

bool writeAll(const Descriptor& file, ByteSpan bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(file.get(), bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes = bytes.subspan(count);
    }
    return true;
}

Descriptor createFile(const Path& path, ByteSpan contents, Readers readers) {
    std::error_code ignored;  // If this fails, so does open(), with the better cause.
    std::filesystem::create_directories(path.parent_path(), ignored);
    ::unlink(path.c_str());
    const mode_t mode = readers == Readers::OwnerOnly ? 0600 : 0666;
    Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    return file && writeAll(file, contents) ? std::move(file) : Descriptor();
}

void writeFile(const Path& path, ByteSpan contents, Readers readers) {
    const std::string temporary = fl::format("{}.{}.tmp", path.string(), ::gettid());
    if (!createFile(temporary, contents, readers) || std::rename(temporary.c_str(), path.c_str()) != 0) {
        const std::string cause = systemErrorText();
        ::unlink(temporary.c_str());
        fail("cannot write {}: {}", path.string(), cause);
    }
}

std::vector<std::filesystem::directory_entry> entriesOf(const Path& folder) {
    std::vector<std::filesystem::directory_entry> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator it(folder, error), end; it != end; it.increment(error))
        entries.push_back(*it);
    std::ranges::sort(entries,
                      [](const auto& a, const auto& b) { return a.path().native() > b.path().native(); });
    return entries;
}

Path programFolder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

}  // namespace fl
