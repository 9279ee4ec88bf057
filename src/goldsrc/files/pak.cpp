#include "goldsrc/files/pak.h"

#include <fcntl.h>
#include <unistd.h>

#include "core/base/error.h"
#include "goldsrc/files/file_system.h"
#include "goldsrc/files/file_view.h"

namespace fl::goldsrc {
namespace {

constexpr int kMaxPakEntries = 65536;

// Packers store equal files once, but one range under every name would multiply all other limits.
constexpr int kMaxTimesOwnSize = 8;

struct PakHeader {
    Magic magic;
    uint32_t directoryOffset;
    uint32_t directoryBytes;
};

struct PakRecord {
    FixedText<56> name;
    uint32_t offset;
    uint32_t size;
};

}  // namespace

Bytes readPakBytes(const Path& pak, uint32_t offset, uint32_t size) {
    if (size > kMaxFileBytes) {
        fail("{} holds a file of {} bytes, over the limit of {}", pak.string(), size, kMaxFileBytes);
    }
    const Descriptor file(::open(pak.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    Bytes contents(size);
    const ssize_t count = file ? ::pread(file.get(), contents.data(), size, offset) : -1;
    if (count < 0) fail("cannot read {}: {}", pak.string(), systemErrorText());
    if (count != size) fail("{} is cut short; get a fresh copy", pak.string());
    return contents;
}

std::vector<PakEntry> readPakDirectory(const Path& pak) {
    const std::string name = pak.string();
    const auto header = loadUnaligned<PakHeader>(readPakBytes(pak, 0, sizeof(PakHeader)).data());
    if (header.magic != Magic{'P', 'A', 'C', 'K'}) fail("{} is not a PAK file", name);

    const int64_t count = header.directoryBytes / sizeof(PakRecord);
    FileView({}, name).limit(count, kMaxPakEntries, "files");
    const Bytes directory = readPakBytes(pak, header.directoryOffset, header.directoryBytes);
    const FileView view(directory, name);
    std::error_code ignored;
    const auto pakBytes = static_cast<int64_t>(file_size(pak, ignored));

    Budget contents(view, kMaxTimesOwnSize * pakBytes, "bytes in overlapping files");
    std::vector<PakEntry> entries;
    for (const PakRecord& record : view.records<PakRecord>(0, count, kMaxPakEntries, "files")) {
        view.require(isRange(record.offset, record.size, pakBytes), "files");
        contents.spend(record.size);
        entries.push_back({record.name.text(), record.offset, record.size});
    }
    return entries;
}

}  // namespace fl::goldsrc
