#include "lambdavr/tools/archive.h"

#include <algorithm>
#include <clocale>
#include <memory>
#include <optional>

#include <archive.h>
#include <archive_entry.h>

#include "core/base/error.h"
#include "goldsrc/files/file_system.h"

namespace fl::tools {
namespace {

constexpr size_t kMaxEntries = 100'000;
constexpr size_t kMaxNameBytes = 512;
constexpr uint64_t kMaxBytes = uint64_t{8} << 30;

// Games pack to about a third. Without this a few kilobytes could fill the disk.
constexpr uint64_t kMaxTimesOwnSize = 100;
constexpr uint64_t kAlwaysAllowedBytes = 64 << 20;

constexpr size_t kBlockBytes = 64 << 10;

bool leavesItsFolder(std::string name) {
    std::ranges::replace(name, '\\', '/');
    return name.starts_with('/') || ("/" + name + "/").find("/../") != std::string::npos;
}

class Reader {
public:
    explicit Reader(const Path& path)
        : name_(path.string()), archive_(archive_read_new(), archive_read_free) {
        std::setlocale(LC_CTYPE, "C.UTF-8");  // Or names with accents are lost.
        for (const auto support : {archive_read_support_format_zip_seekable, archive_read_support_format_7zip,
                                   archive_read_support_format_rar, archive_read_support_format_rar5,
                                   archive_read_support_format_tar, archive_read_support_filter_gzip,
                                   archive_read_support_filter_xz, archive_read_support_filter_bzip2,
                                   archive_read_support_filter_zstd}) {
            support(archive_.get());
        }
        std::error_code error;
        mostBytes_ = std::min(kAlwaysAllowedBytes + kMaxTimesOwnSize * file_size(path, error), kMaxBytes);
        if (error) fail("cannot read {}: {}", name_, error.message());
        check(archive_read_open_filename(archive_.get(), path.c_str(), kBlockBytes));
    }

    // The canonical name of the next file, once all that its header says has been checked.
    std::optional<std::string> nextFile() {
        archive_entry* entry = nullptr;
        do {
            if (check(archive_read_next_header(archive_.get(), &entry)) == ARCHIVE_EOF) return std::nullopt;
            if (++entries_ > kMaxEntries)
                fail("{} has more entries than the limit of {}", name_, kMaxEntries);
            fileBytes_ = 0;
            countUpTo(archive_entry_size(entry));
        } while (archive_entry_filetype(entry) == AE_IFDIR);

        const char* pathname = archive_entry_pathname(entry);
        const std::string written = pathname != nullptr ? pathname : "";
        if (written.size() > kMaxNameBytes)
            fail("{} has a name over the limit of {} bytes", name_, kMaxNameBytes);
        std::string name = goldsrc::canonicalName(written);
        if (name.empty() || leavesItsFolder(written))
            fail("{} is refused: its entry {} has a name that leads out of its folder", name_, entries_);
        if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr)
            fail("{} is refused: {} is a link or a device", name_, name);
        return name;
    }

    // Whether the headers can be read without unpacking what lies between them.
    bool hasDirectory() const {
        const int format = archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK;
        return format == ARCHIVE_FORMAT_ZIP || format == ARCHIVE_FORMAT_7ZIP;
    }

    // An entry's stated size may be a lie, so the bytes are counted as they come.
    Bytes contents() {
        Bytes contents;
        contents.reserve(fileBytes_ + kBlockBytes);
        for (la_ssize_t count = 1; count > 0;) {
            const size_t filled = contents.size();
            contents.resize(filled + kBlockBytes);
            count = archive_read_data(archive_.get(), &contents[filled], kBlockBytes);
            if (count < 0) check(ARCHIVE_FATAL);  // A wrong checksum is only a warning to libarchive.
            contents.resize(filled + count);
            countUpTo(contents.size());
        }
        return contents;
    }

private:
    // The current file has at least that many.
    void countUpTo(uint64_t bytes) {
        if (bytes <= fileBytes_) return;
        if (bytes > goldsrc::kMaxFileBytes)
            fail("{} holds a file over the limit of {} MB", name_, goldsrc::kMaxFileBytes >> 20);
        allBytes_ += bytes - std::exchange(fileBytes_, bytes);
        if (allBytes_ > mostBytes_)
            fail("{} unpacks to over {} MB, the limit for an archive of its size", name_, mostBytes_ >> 20);
    }

    int check(int result) const {
        if (result >= ARCHIVE_WARN) return result;
        const char* cause = archive_error_string(archive_.get());
        fail("cannot unpack {}: {}; it must be a whole ZIP, 7z, RAR or tar file", name_,
             trim(cause ? cause : "it is damaged"));
    }

    std::string name_;
    std::unique_ptr<archive, int (*)(archive*)> archive_;
    size_t entries_ = 0;
    uint64_t fileBytes_ = 0;
    uint64_t allBytes_ = 0;
    uint64_t mostBytes_ = 0;
};

}  // namespace

void readArchive(const Path& path, const VisitFile& visit) {
    // What the headers alone can refuse is refused before minutes of unpacking.
    for (Reader headers(path); headers.nextFile() && headers.hasDirectory();) continue;

    Reader reader(path);
    while (const std::optional<std::string> name = reader.nextFile()) visit(*name, reader.contents());
}

}  // namespace fl::tools
