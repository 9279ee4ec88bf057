// Files past the limits of docs/developers/game-data.md, most of them small ones that ask for much. Each is
// refused, and names its limit, in a gigabyte. They stay in the output folder, for timing `lambdavr inspect`
// by hand.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <zlib.h>

#include "core/base/error.h"
#include "core/serial/archive.h"
#include "goldsrc/files/text_file.h"
#include "goldsrc/formats/bsp_file.h"
#include "goldsrc/formats/mip_texture.h"
#include "goldsrc/formats/studio_file.h"
#include "goldsrc/formats/studio_writer.h"
#include "goldsrc/formats/wave.h"
#include "lambdavr/link/saves/save_file.h"
#include "lambdavr/tools/inspect.h"
#include "support/places.h"

namespace fl::goldsrc {
namespace {

constexpr int kSide = kMaxTextureSide;
constexpr MipTextureRecord kLargestTexture{{}, kSide, kSide, {40, 40, 40, 40}};

// Zeros follow the head, up to `size`.
struct File {
    Bytes head;
    size_t size = 0;
};

class Builder : public FileBuilder {
public:
    explicit Builder(const Bytes& start = {}) { append(start); }

    template <typename T>
    int32_t repeat(int count, const T& record) {
        return append(std::vector<T>(count, record));
    }

    File withZeros(size_t count) {
        const size_t bytes = size() + count;
        return {finish(), bytes};
    }
};

template <typename T>
File mapWith(Lump lump, const std::vector<T>& records, size_t zeros = 0) {
    Builder file(readFile(test::sourceFolder() / "tests/goldsrc/world/rooms.bsp", kMaxFileBytes));
    file.overwrite(4 + 8 * static_cast<int>(lump),
                   IVec2(file.append(records), records.size() * sizeof(T) + zeros));
    return file.withZeros(zeros);
}

File mapWithEntities(int entities, int keys) {
    std::string entity = "{";
    for (int key = 0; key < keys; ++key) entity += "a b ";
    std::string text;
    for (int index = 0; index < entities; ++index) text += entity + "}";
    return mapWith(Lump::Entities, std::vector(text.begin(), text.end()));
}

File mapOfOneTexture() {
    constexpr int kCount = 8192;
    Builder lump;
    lump.append(kCount);
    lump.repeat(kCount, 4 + 4 * kCount);
    lump.append(kLargestTexture);
    return mapWith(Lump::Textures, lump.finish(), kSide * kSide);
}

// Plane, children, bounds, first face and count, in halves.
using NodeWords = std::array<int16_t, 12>;

File wadOfOneTexture() {
    constexpr int kCount = 65536;
    Builder file;
    file.append(Magic{'W', 'A', 'D', '3'});
    file.append(IVec2(kCount, 12));
    for (int name = 1; name <= kCount; ++name)
        file.append(std::array{12 + 32 * kCount, 0, 0, 0x43, name, 0, 0, 0});
    file.append(kLargestTexture);
    return file.withZeros(kSide * kSide);
}

File pakOf(int count, int bytesEach) {
    Builder file;
    file.append(Magic{'P', 'A', 'C', 'K'});
    file.append(IVec2(12, 64 * count));
    file.repeat(count, std::array<int, 16>{'a', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, bytesEach});
    return file.withZeros(bytesEach);
}

File modelWith(void (*change)(Builder&, mdl::Header&), size_t zeros = 0) {
    const Bytes box = writeStudioModel(boxModel({Vec3(-1), Vec3(1)}, chequeredImage()));
    auto header = loadUnaligned<mdl::Header>(box.data());
    Builder file(box);
    change(file, header);
    file.overwrite(0, header);
    return file.withZeros(zeros);
}

void shareOneSkin(Builder& file, mdl::Header& header) {
    header.textures = {1024, file.repeat(1024, mdl::Texture{.width = kSide, .height = kSide})};
}

// No two corners of it are alike.
void shareOneStrip(Builder& file, mdl::Header& header) {
    constexpr int16_t kCorners = 32000;
    const int32_t strip = file.append(kCorners);
    for (int16_t corner = 0; corner < kCorners; ++corner) file.append(mdl::Corner{.s = corner});
    const int32_t zeros = file.repeat(4, 0);
    const int32_t meshes = file.repeat(16384, mdl::Mesh{.stripOffset = strip});
    const mdl::BoundVectors one{1, zeros, zeros};
    const int32_t variant =
        file.append(mdl::Variant{.meshes = {16384, meshes}, .positions = one, .normals = one});
    header.bodyParts = {1, file.append(mdl::BodyPart{{}, 1, 1, variant})};
}

template <int Blends>
void shareOneTrack(Builder& file, mdl::Header& header) {
    const int32_t tracks = file.repeat(Blends, mdl::Tracks{192, 192, 192, 192, 192, 192});
    file.repeat(65536 + 192, mdl::Run{0, 1});
    const mdl::Sequence sequence{.frameCount = 65536, .blendCount = Blends, .animationOffset = tracks};
    header.sequences = {4096, file.repeat(4096, sequence)};
}

File spriteOf(int frames, int side) {
    Builder file;
    file.append(Magic{'I', 'D', 'S', 'P'});
    file.append(std::array{2, 0, 0, 0, side, side, frames, 0, 0});
    file.append(uint16_t{0});
    for (int frame = 0; frame < frames; ++frame) {
        file.append(std::array{0, 0, 0, side, side});
        file.append(Bytes(side * side));
    }
    return {file.finish()};
}

File longSound() {
    Builder file(writeWave({}));
    file.overwrite(file.size() - 4, UINT32_MAX);
    return file.withZeros(200 << 20);
}

File saveOf(const Bytes& body, uint32_t statedBytes) {
    uLongf size = compressBound(body.size());
    Bytes packed(size);
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(body.data()),
             body.size());
    packed.resize(size);
    Builder file;
    file.append(std::array{'L', 'V', 'R', 'S', 'A', 'V', 'E', '\n'});
    file.append(std::array{saves::kFormatVersion, statedBytes, saves::checksumOf(packed)});
    file.append(packed);
    return {file.finish()};
}

// Zeros are an empty level.
File saveOfLevels(uint32_t count) {
    serial::Writer body;
    body(std::string(), std::string(), 0, 0, Bytes(), std::vector<std::string>(1), 0, count);
    Bytes padded = std::move(body).take();
    padded.resize(4 << 20);
    return saveOf(padded, static_cast<uint32_t>(padded.size()));
}

struct Case {
    const char* name;
    File (*make)();
    const char* refusal;
};

constexpr Case kCases[] = {
    {"huge.bsp", [] { return mapWith(Lump::Lighting, Bytes(), 256 << 20); }, "over the limit of 268435456"},
    {"lighting.bsp", [] { return mapWith(Lump::Lighting, Bytes(), 250 << 20); }, "bytes of lighting, over"},
    {"visibility.bsp", [] { return mapWith(Lump::Visibility, Bytes(), 33 << 20); },
     "bytes of visibility, over"},
    {"text.bsp", [] { return mapWith(Lump::Entities, Bytes(), 9 << 20); }, "bytes of entities, over"},
    {"entities.bsp", [] { return mapWithEntities(32769, 0); }, "more entities than"},
    {"entity.bsp", [] { return mapWithEntities(1, 1025); }, "more keys than the limit of 1024"},
    {"keys.bsp", [] { return mapWithEntities(2000, 1000); }, "keys in its entities than"},
    {"textures.bsp", mapOfOneTexture, "texels, over"},
    {"corners.bsp",
     [] {
         return mapWith(Lump::Nodes, std::vector(32768, NodeWords{0, 0, -1, -1, 0, 0, 0, 0, 0, 0, 0, 40}));
     },
     "corners in nodes, over"},
    {"parents.bsp",
     [] {
         std::vector nodes(1000, NodeWords{0, 0, -1, -1});
         nodes[0] = {0, 0, 1, 1};
         return mapWith(Lump::Nodes, nodes);
     },
     "its nodes are not valid"},
    {"textures.wad", wadOfOneTexture, "texels, over"},
    {"entries.pak", [] { return pakOf(65537, 0); }, "files, over the limit of 65536"},
    {"overlaps.pak", [] { return pakOf(65536, 1 << 20); }, "bytes in overlapping files, over"},
    {"skins.mdl", [] { return modelWith(shareOneSkin, kSide * kSide); }, "texels, over"},
    {"corners.mdl", [] { return modelWith(shareOneStrip); }, "corners, over"},
    {"runs.mdl", [] { return modelWith(shareOneTrack<1>); }, "animation runs, over"},
    {"blends.mdl", [] { return modelWith(shareOneTrack<16>); }, "animation runs in a sequence, over"},
    {"frames.spr", [] { return spriteOf(4097, 1); }, "frames, over the limit of 4096"},
    {"side.spr", [] { return spriteOf(1, kSide + 1); }, "texels along a picture, over"},
    {"long.wav", longSound, "samples, over"},
    {"long.txt", [] { return File{Bytes(4, std::byte{'a'}), kMaxTextBytes + 1}; },
     "over the limit of 2097152"},
    {"bomb.sav", [] { return saveOf({}, UINT32_MAX); }, "unpacks to over 128 MB"},
    {"lists.sav", [] { return saveOfLevels(1'900'000); }, "lists take over 192 MB"},
    {"levels.sav", [] { return saveOfLevels(1025); }, "over 1024 levels"},
};

void read(const Path& path) {
    if (path.extension() == ".wav") {
        readWave(readFile(path, kMaxFileBytes), path.native());
    } else if (path.extension() == ".txt") {
        checkedText(readFile(path, kMaxFileBytes), path.native());
    } else if (path.extension() == ".sav") {
        saves::parseSave(readFile(path, kMaxFileBytes), path.native());
    } else {
        tools::inspect(path);
    }
}

// AddressSanitizer has taken terabytes of addresses before any test starts.
bool isSanitized() {
    return ::dlsym(RTLD_DEFAULT, "__asan_init") != nullptr;
}

TEST(Limits, AFilePastOneIsRefusedInAGigabyte) {
    const Path folder = test::outputFolder();
    rlimit usual{};
    ::getrlimit(RLIMIT_AS, &usual);
    const rlimit cap{1'000'000'000, usual.rlim_max};
    if (!isSanitized()) ::setrlimit(RLIMIT_AS, &cap);
    for (const auto& [name, make, refusal] : kCases) {
        const File file = make();
        writeFile(folder / name, file.head);
        resize_file(folder / name, std::max(file.size, file.head.size()));
        try {
            read(folder / name);
            ADD_FAILURE() << name << " was accepted";
        } catch (const std::exception& error) {
            EXPECT_PRED_FORMAT2(testing::IsSubstring, refusal, error.what());
            EXPECT_PRED_FORMAT2(testing::IsSubstring, name, error.what());
        }
    }
    ::setrlimit(RLIMIT_AS, &usual);
}

}  // namespace
}  // namespace fl::goldsrc
