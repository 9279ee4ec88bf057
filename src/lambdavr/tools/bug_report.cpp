#include "lambdavr/tools/bug_report.h"

#include <ctime>
#include <memory>

#include <archive.h>
#include <archive_entry.h>
#include <sys/utsname.h>

#include "core/base/error.h"

namespace fl::tools {
namespace {

constexpr size_t kMaxFileBytes = 64 << 20;

class Bundle {
public:
    explicit Bundle(const Path& path) : path_(path) {
        archive_write_add_filter_gzip(archive_.get());
        archive_write_set_format_ustar(archive_.get());
        require(archive_write_open_filename(archive_.get(), path.c_str()) == ARCHIVE_OK);
    }

    void add(const std::string& name, ByteSpan contents) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                             archive_entry_free);
        archive_entry_set_pathname(entry.get(), ("lambdavr-report/" + name).c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
        archive_entry_set_size(entry.get(), std::ssize(contents));
        require(archive_write_header(archive_.get(), entry.get()) == ARCHIVE_OK &&
                archive_write_data(archive_.get(), contents.data(), contents.size()) >= 0);
    }

    void close() { require(archive_write_close(archive_.get()) == ARCHIVE_OK); }

private:
    void require(bool success) const {
        if (!success) fail("cannot write {}: {}", path_.string(), systemErrorText());
    }

    Path path_;
    std::unique_ptr<archive, int (*)(archive*)> archive_{archive_write_new(), archive_write_free};
};

}  // namespace

Path writeBugReport(const Path& home, std::string_view version) {
    if (!exists(home / "lambdavr.log"))
        fail("{} has no log; run lambdavr first, or name its folder with --home", home.string());
    Path path = home / "lambdavr-report.tar.gz";
    Bundle bundle(path);

    utsname system{};
    ::uname(&system);
    bundle.add("versions.txt", asBytes(fl::format("lambdavr {}\n{} {} {}\n", version, system.sysname,
                                                  system.release, system.machine)));
    for (const Path& file : {home / "lambdavr.log", home / "lambdavr.log.old", home / "settings.cfg",
                             home / "vr-diag.ini", Path("/etc/os-release")}) {
        if (exists(file)) bundle.add(file.filename(), readFile(file, kMaxFileBytes));
    }
    bundle.close();
    return path;
}

}  // namespace fl::tools
