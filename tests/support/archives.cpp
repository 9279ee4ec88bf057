#include "support/archives.h"

#include <archive.h>
#include <archive_entry.h>

namespace fl::test {

Path writeArchive(const Path& path, const std::vector<ArchiveEntry>& entries) {
    using enum ArchiveEntry::Kind;
    create_directories(path.parent_path());
    archive* writer = archive_write_new();
    if (path.extension() == ".zip") archive_write_set_format_zip(writer);
    if (path.extension() == ".7z") archive_write_set_format_7zip(writer);
    if (path.extension() == ".gz" && archive_write_set_format_gnutar(writer) == ARCHIVE_OK)
        archive_write_add_filter_gzip(writer);
    archive_write_open_filename(writer, path.c_str());
    for (const auto& [name, contents, kind] : entries) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_mode(entry, (kind == Link ? AE_IFLNK : kind == Pipe ? AE_IFIFO : AE_IFREG) | 0644);
        if (kind == Link) archive_entry_set_symlink(entry, contents.c_str());
        if (kind == HardLink) archive_entry_set_hardlink(entry, contents.c_str());
        archive_entry_set_size(entry, kind == File ? std::ssize(contents) : 0);
        archive_write_header(writer, entry);
        if (kind == File) archive_write_data(writer, contents.data(), contents.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return path;
}

std::string contentsOf(const Path& file) {
    return std::string(asText(readFile(file, SIZE_MAX)));
}

}  // namespace fl::test
