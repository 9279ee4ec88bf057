#include "glassd/daemon/dumps.h"

#include <cerrno>
#include <fstream>

#include <sys/stat.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/log.h"
#include "glassd/daemon/pixels.h"

namespace fl::glassd {
namespace {

// In a folder such as /tmp, anybody can be the first to make the next step of the path.
void refusePlantedSteps(const Path& folder) {
    for (Path step = folder; step.has_relative_path(); step = step.parent_path()) {
        struct stat status{};
        struct stat parent{};
        if (::lstat(step.c_str(), &status) != 0 || ::stat(step.parent_path().c_str(), &parent) != 0) continue;
        if ((parent.st_mode & S_IWOTH) != 0 && status.st_uid != ::geteuid() && status.st_uid != 0)
            fail("{} is somebody else's; use a folder of your own", step.string());
    }
}

void preparePrivateFolder(const Path& folder) {
    refusePlantedSteps(folder);
    std::error_code ignored;  // If this fails, so does mkdir(), with the better message.
    std::filesystem::create_directories(folder.parent_path(), ignored);

    struct stat status{};
    if ((::mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) || ::lstat(folder.c_str(), &status) != 0) {
        fail("cannot create {}: {}", folder.string(), systemErrorText());
    }
    if (!S_ISDIR(status.st_mode)) fail("{} is a link or a file; use a real folder", folder.string());
    if (status.st_uid != ::geteuid())
        fail("{} is somebody else's; use a folder of your own", folder.string());
}

}  // namespace

// A handler such as systemd's is free to ignore RLIMIT_CORE, and PR_SET_DUMPABLE would hide from SteamVR
// which program we are.
void keepMemoryOutOfCoreDumps() {
    std::ofstream("/proc/self/coredump_filter") << 0;
}

void writePrivateFile(const Path& file, ByteSpan contents) {
    preparePrivateFolder(file.parent_path());
    writeFile(file, contents, Readers::OwnerOnly);
}

Bytes readPrivateFile(const Path& file, size_t limit) {
    struct stat status{};
    if (::lstat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_uid != ::geteuid())
        fail("{} is not a file of ours", file.string());
    return readFile(file, limit);
}

void writeDump(const Path& file, const Image& image) {
    const Path path = std::filesystem::absolute(file).lexically_normal();
    preparePrivateFolder(path.parent_path());
    writePng(path, image, Readers::OwnerOnly);
    logInfo("wrote {}", path.string());
}

Image withStraightAlpha(Image premultiplied) {
    for (Rgba8& texel : premultiplied.pixels) {
        if (texel.a == 0 || texel.a == 255) continue;
        const Vec4 colour = fromBytes(texel);
        texel = toBytes({Vec3(colour) / colour.a, colour.a});
    }
    return premultiplied;
}

void writeRoomDump(const Path& file, const Image& map) {
    Image picture = map;
    for (Rgba8& texel : picture.pixels) texel.a = 255;
    writeDump(file, picture);
    picture = map;
    for (Rgba8& texel : picture.pixels) texel = {texel.a, texel.a, texel.a, 255};
    writeDump(Path(file).replace_filename(file.stem().string() + "-known.png"), picture);
}

}  // namespace fl::glassd
