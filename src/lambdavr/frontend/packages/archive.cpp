#include "lambdavr/frontend/packages/archive.h"

#include <algorithm>
#include <clocale>
#include <memory>
#include <optional>

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include "core/base/error.h"
#include "goldsrc/files/file_system.h"
#include "goldsrc/formats/bsp.h"

namespace fl::packages {
namespace {

constexpr size_t kMaxEntries = 100'000;
constexpr size_t kMaxNameBytes = 512;
constexpr uint64_t kMaxBytes = uint64_t{8} << 30;

// Games pack to about a third. Without this a few kilobytes could fill the disk.
constexpr uint64_t kMaxTimesOwnSize = 100;
constexpr uint64_t kAlwaysAllowedBytes = 64 << 20;

constexpr size_t kBlockBytes = 256 << 10;

bool isAbsolute(std::string_view name) {
    return name.starts_with('/') || name.starts_with('\\') ||
           name.substr(std::min<size_t>(name.size(), 1)).starts_with(':');
}

bool leavesItsFolder(std::string name) {
    std::ranges::replace(name, '\\', '/');
    return isAbsolute(name) || ("/" + name + "/").find("/../") != std::string::npos;
}

// libarchive converts names to the thread's locale, and loses those that it cannot.
class Utf8Locale {
public:
    Utf8Locale() = default;
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        ::uselocale(before_);
        if (utf8_ != nullptr) ::freelocale(utf8_);
    }

private:
    locale_t utf8_ = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    locale_t before_ = ::uselocale(utf8_);
};

class Reader {
public:
    struct Entry {
        std::string written;
        std::string name;  // Canonical. Empty if it is to be left out.
    };

    explicit Reader(const Path& path)
        : name_(path.string()), archive_(archive_read_new(), archive_read_free) {
        for (const auto support : {archive_read_support_format_zip_seekable, archive_read_support_format_7zip,
                                   archive_read_support_format_rar, archive_read_support_format_rar5,
                                   archive_read_support_format_tar, archive_read_support_filter_gzip,
                                   archive_read_support_filter_xz, archive_read_support_filter_bzip2,
                                   archive_read_support_filter_zstd}) {
            support(archive_.get());
        }
        std::error_code error;
        ownBytes_ = file_size(path, error);
        if (error) fail("cannot read {}: {}", name_, error.message());
        check(archive_read_open_filename(archive_.get(), path.c_str(), kBlockBytes));
    }

    // The next that is not a folder, once all that its header says has been checked.
    std::optional<Entry> next() {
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
        if (leavesItsFolder(written))
            fail("{} is refused: its entry {} has a name that leads out of its folder", name_, entries_);
        const std::string name = goldsrc::canonicalName(written);
        const char* symlink = archive_entry_symlink(entry);
        const char* target = symlink != nullptr ? symlink : archive_entry_hardlink(entry);
        if (target == nullptr && archive_entry_filetype(entry) == AE_IFREG) return Entry{written, name};

        const Path start = symlink != nullptr ? Path(name).parent_path() : Path();
        if (target == nullptr || isAbsolute(target) ||
            goldsrc::canonicalName((start / target).native()).empty())
            fail("{} is refused: {} is a device, or a link that leads out of it", name_, name);
        return Entry{written, {}};
    }

    // Whether the headers can be read without unpacking what lies between them.
    bool hasDirectory() const {
        const int format = archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK;
        return format == ARCHIVE_FORMAT_ZIP || format == ARCHIVE_FORMAT_7ZIP;
    }

    uint64_t bytesSoFar() const { return allBytes_; }

    // Returns its size. The one that its header states may be a lie, so the bytes are counted as they come.
    uint64_t writeTo(const Path& path, uint64_t statedTotal, const Progress& progress) {
        const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        uint64_t bytes = 0;
        for (la_ssize_t count = 1; count > 0;) {
            count = archive_read_data(archive_.get(), block_.data(), block_.size());
            if (count < 0) check(ARCHIVE_FATAL);  // A wrong checksum is only a warning to libarchive.
            countUpTo(bytes += count);
            if (!file || !writeAll(file, std::span(block_).first(count)))
                fail("cannot write to {}: {}", path.parent_path().string(), systemErrorText());
            progress(statedTotal != 0 ? shareOf(allBytes_ - fileBytes_ + bytes, statedTotal)
                                      : shareOf(archive_filter_bytes(archive_.get(), -1), ownBytes_));
        }
        // The disk then works while the next is unpacked, and little is left to wait for at the end.
        if (bytes >= kBlockBytes) ::sync_file_range(file.get(), 0, 0, SYNC_FILE_RANGE_WRITE);
        return bytes;
    }

private:
    static float shareOf(uint64_t part, uint64_t whole) {
        return std::min(static_cast<float>(part) / static_cast<float>(whole), 1.0f);
    }

    // The current file has at least that many.
    void countUpTo(uint64_t bytes) {
        if (bytes <= fileBytes_) return;
        const uint64_t most = std::min(kAlwaysAllowedBytes + kMaxTimesOwnSize * ownBytes_, kMaxBytes);
        const uint64_t more = bytes - std::exchange(fileBytes_, bytes);
        if (more > most - allBytes_)
            fail("{} unpacks to over {} MB, the limit for an archive of its size", name_, most >> 20);
        allBytes_ += more;
    }

    int check(int result) const {
        if (result >= ARCHIVE_WARN) return result;
        const char* cause = archive_error_string(archive_.get());
        fail("cannot unpack {}: {}; it must be a whole ZIP, 7z, RAR or tar file", name_,
             trim(cause ? cause : "it is damaged"));
    }

    std::string name_;
    std::unique_ptr<archive, int (*)(archive*)> archive_;
    Bytes block_ = Bytes(kBlockBytes);
    size_t entries_ = 0;
    uint64_t ownBytes_ = 0;
    uint64_t fileBytes_ = 0;
    uint64_t allBytes_ = 0;
};

Unpacked copyMap(const Path& file, const Path& folder) {
    const Bytes map = readFile(file, goldsrc::kMaxFileBytes);
    goldsrc::parseBsp(map, file.string());
    writeFile(folder / "0", map);
    return {{{goldsrc::canonicalName(file.filename().native()), folder / "0", map.size()}}};
}

}  // namespace

bool looksLikeArchive(const Path& file) {
    constexpr std::array kEndings{".zip",    ".7z",     ".rar",     ".tar",     ".tgz",
                                  ".tar.gz", ".tar.xz", ".tar.bz2", ".tar.zst", ".bsp"};
    const std::string name = toLower(file.filename().native());
    return std::ranges::any_of(kEndings, [&](const char* ending) { return name.ends_with(ending); });
}

Unpacked unpack(const Path& archive, const Path& folder, const Progress& progress) {
    if (equalsIgnoringCase(archive.extension().native(), ".bsp")) return copyMap(archive, folder);
    const Utf8Locale locale;

    // What the headers alone can refuse is refused before minutes of unpacking.
    Reader headers(archive);
    while (headers.next() && headers.hasDirectory()) continue;
    const uint64_t statedTotal = headers.hasDirectory() ? headers.bytesSoFar() : 0;

    Unpacked unpacked;
    Reader reader(archive);
    while (std::optional<Reader::Entry> entry = reader.next()) {
        if (entry->name.empty()) {
            unpacked.leftOut.push_back(std::move(entry->written));
            continue;
        }
        const Path path = folder / std::to_string(unpacked.files.size());
        unpacked.files.push_back({std::move(entry->name), path, reader.writeTo(path, statedTotal, progress)});
    }
    return unpacked;
}

}  // namespace fl::packages
