#include "glassd/spec/spec_watch.h"

#include <cstring>

#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/error.h"

namespace fl::glassd {
namespace {

constexpr double kLookSeconds = 0.09;  // Every second wake-up while the dashboard is hidden.

// All zeros for a missing file.
std::array<int64_t, 4> versionOf(const Path& file) {
    struct stat status{};
    ::stat(file.c_str(), &status);
    return {static_cast<int64_t>(status.st_ino), status.st_size, status.st_mtim.tv_sec,
            status.st_mtim.tv_nsec};
}

}  // namespace

SpecWatch::SpecWatch(const Path& file)
    : file_(std::filesystem::absolute(file)), events_(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

bool SpecWatch::eventNamesFile() const {
    bool named = false;
    std::array<char, 4096> bytes;
    for (ssize_t count = 0; (count = ::read(events_.get(), bytes.data(), bytes.size())) > 0;) {
        for (const char* at = bytes.data(); at < bytes.data() + count;) {
            uint32_t nameBytes = 0;
            std::memcpy(&nameBytes, at + offsetof(inotify_event, len), sizeof(nameBytes));
            at += sizeof(inotify_event);
            named = named || (nameBytes > 0 && file_.filename() == at);
            at += nameBytes;
        }
    }
    return named;
}

std::optional<Spec> SpecWatch::poll(double now) {
    const bool written = eventNamesFile();
    if (now >= nextLook_) {
        nextLook_ = now + kLookSeconds;
        // This changes nothing unless the folder is new.
        ::inotify_add_watch(events_.get(), file_.parent_path().c_str(), IN_CLOSE_WRITE | IN_MOVED_TO);
    } else if (!written) {
        return std::nullopt;
    }
    if (const auto version = versionOf(file_); std::exchange(version_, version) == version && !written)
        return std::nullopt;

    try {
        // A look can come between a write and its event.
        if (const Bytes text = readFile(file_, kMaxSpecBytes); std::exchange(text_, text) == text)
            return std::nullopt;
        Spec spec = reader_.parse(asText(*text_), file_.native());
        complaint_.clear();
        return spec;
    } catch (const Error& error) {
        complaint_.raise(fl::format("{}; the glass stays as it is", error.what()));
        return std::nullopt;
    }
}

}  // namespace fl::glassd
