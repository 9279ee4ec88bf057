#include "tools/archive.h"

#include <algorithm>
#include <clocale>
#include <memory>

#include <archive.h>
#include <archive_entry.h>

#include "base/error.h"
#include "goldsrc/file_system.h"

namespace fl::tools {
namespace {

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
        check(archive_read_open_filename(archive_.get(), path.c_str(), kBlockBytes));
    }

    // Null at the end.
    archive_entry* next() {
        archive_entry* entry = nullptr;
        return check(archive_read_next_header(archive_.get(), &entry)) == ARCHIVE_EOF ? nullptr : entry;
    }

    // An entry's stated size may be a lie, so the bytes are counted as they come.
    void read(archive_entry* entry, Bytes& contents) {
        contents.clear();
        for (la_ssize_t count = 1; count > 0;) {
            const size_t filled = contents.size();
            if (std::cmp_greater(std::max<la_int64_t>(archive_entry_size(entry), std::ssize(contents)),
                                 goldsrc::kMaxFileBytes))
                fail("{} holds a file over the limit of {} MB", name_, goldsrc::kMaxFileBytes >> 20);
            contents.resize(filled + kBlockBytes);
            count = archive_read_data(archive_.get(), &contents[filled], kBlockBytes);
            if (count < 0) check(ARCHIVE_FATAL);  // A wrong checksum is only a warning to libarchive.
            contents.resize(filled + count);
        }
    }

private:
    static constexpr size_t kBlockBytes = 64 << 10;

    int check(int result) const {
        if (result >= ARCHIVE_WARN) return result;
        const char* cause = archive_error_string(archive_.get());
        fail("cannot unpack {}: {}; it must be a whole ZIP, 7z, RAR or tar file", name_,
             trim(cause ? cause : "it is damaged"));
    }

    std::string name_;
    std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace

void readArchive(const Path& path, const VisitFile& visit) {
    Reader reader(path);
    Bytes contents;
    size_t entries = 0;
    uint64_t bytes = 0;
    while (archive_entry* entry = reader.next()) {
        if (++entries > kMaxArchiveEntries) fail("{} has over {} entries", path.string(), kMaxArchiveEntries);
        if (archive_entry_filetype(entry) == AE_IFDIR) continue;

        const char* written = archive_entry_pathname(entry);
        const std::string name = goldsrc::canonicalName(written ? written : "");
        if (name.empty() || leavesItsFolder(written))
            fail("{} is refused: its entry {} has a name that leads out of its folder", path.string(),
                 entries);
        if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr)
            fail("{} is refused: {} is a link or a device", path.string(), name);

        reader.read(entry, contents);
        bytes += contents.size();
        if (bytes > kMaxArchiveBytes) fail("{} unpacks to over {} GB", path.string(), kMaxArchiveBytes >> 30);
        visit(name, contents);
    }
}

}  // namespace fl::tools
