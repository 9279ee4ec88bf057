#include "lambdavr/frontend/process/file_broker.h"

#include <cstddef>
#include <cstring>

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/text.h"
#include "lambdavr/link/messages/file_request.h"

namespace fl::frontend {
namespace {

// Past either, nothing more is opened for writing. The kernel bounds the size and number of those still open.
constexpr uintmax_t kMaxScratchBytes = 256 << 20;
constexpr size_t kMaxScratchFiles = 4096;

// A pipe must not hold up the broker.
constexpr int kAlways = O_CLOEXEC | O_NOCTTY | O_NONBLOCK;

std::string prefixOf(const Path& folder) {
    return (absolute(folder) / "").lexically_normal();
}

int openPlain(const Path& path, int flags, Descriptor& file) {
    Descriptor opened(::open(path.c_str(), flags | kAlways, 0666));
    struct stat status{};
    if (!opened || ::fstat(opened.get(), &status) != 0) return errno;
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) return EACCES;
    file = std::move(opened);
    return 0;
}

bool isFull(const Path& folder) {
    const std::vector<std::filesystem::directory_entry> entries = entriesOf(folder);
    uintmax_t bytes = 0;
    for (const auto& entry : entries) {
        if (std::error_code ignored; entry.is_regular_file(ignored))
            bytes += std::min(entry.file_size(ignored), kMaxScratchBytes);
    }
    return bytes >= kMaxScratchBytes || entries.size() >= kMaxScratchFiles;
}

}  // namespace

FilePolicy::FilePolicy(const goldsrc::FileSystem& files)
    : home_(absolute(files.writableFolder()).parent_path()) {
    const Path scratch = files.scratchFolder() / goldsrc::FileSystem::kGraphFolder;
    scratch_ = {scratch, prefixOf(scratch)};
    for (const Path& folder : {files.scratchFolder(), files.writableFolder()})
        readable_.push_back({folder, prefixOf(folder)});
    for (const Path& folder : files.folders()) readable_.push_back({folder, prefixOf(folder)});
}

// Only by its letters, and with a final slash. What is opened is that result, so ".." never meets a link.
std::string FilePolicy::normalised(std::string_view path) const {
    return prefixOf(home_ / path);
}

int FilePolicy::open(std::string_view path, int flags, Descriptor& file) const {
    const bool writes = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) != O_RDONLY;
    return writes ? openToWrite(normalised(path), flags, file) : openToRead(normalised(path), flags, file);
}

int FilePolicy::openToRead(const std::string& path, int flags, Descriptor& file) const {
    for (const Folder& folder : readable_) {
        if (!path.starts_with(folder.prefix)) continue;
        std::string name = path.substr(folder.prefix.size());
        if (toLower(name).starts_with("saves/")) return EACCES;
        if (!name.empty()) name.pop_back();
        return openPlain(folder.path / name, O_RDONLY | (flags & O_DIRECTORY), file);
    }
    return EACCES;
}

int FilePolicy::openToWrite(const std::string& path, int flags, Descriptor& file) const {
    const Path name = Path(path).parent_path().filename();
    if (path != scratch_.prefix + name.native() + '/') return EACCES;
    if (isFull(scratch_.path)) return ENOSPC;
    constexpr int kAllowed = O_ACCMODE | O_CREAT | O_TRUNC | O_APPEND | O_EXCL;
    return openPlain(scratch_.path / name, (flags & kAllowed) | O_NOFOLLOW, file);
}

// The scratch folder, or one on the way to it.
int FilePolicy::makeFolder(std::string_view path) const {
    const std::string wanted = normalised(path);
    if (!scratch_.prefix.starts_with(wanted)) return EACCES;
    std::error_code error;
    std::filesystem::create_directories(wanted == scratch_.prefix ? scratch_.path : readable_.front().path,
                                        error);
    return error.value();
}

FileBroker::FileBroker(const goldsrc::FileSystem& files, Descriptor socket)
    : policy_(files), socket_(std::move(socket)), thread_([this] { serve(); }) {}

FileBroker::~FileBroker() {
    ::shutdown(socket_.get(), SHUT_RDWR);
}

void FileBroker::serve() const {
    constexpr ssize_t kHeaderBytes = offsetof(link::FileRequest, path);
    link::FileRequest request;
    ssize_t size = 0;
    while ((size = TEMP_FAILURE_RETRY(::read(socket_.get(), &request, sizeof request))) >= kHeaderBytes) {
        const std::string_view path(request.path, ::strnlen(request.path, size - kHeaderBytes));
        Descriptor file;
        const int error = path.empty() ? ENOENT
                          : request.kind == link::FileRequest::Kind::Open
                              ? policy_.open(path, request.flags, file)
                              : policy_.makeFolder(path);
        link::answerFileRequest(socket_.get(), error, file);
    }
}

}  // namespace fl::frontend
