#include "lambdavr/link/saves/save_file.h"

#include <zlib.h>

#include "core/base/error.h"
#include "core/serial/archive.h"
#include "goldsrc/abi/save.h"
#include "lambdavr/link/saves/library_data.h"

namespace fl::serial {

void fields(auto& archive, abi::EntityState& state) {
    archive.raw(&state, sizeof state);
}

}  // namespace fl::serial

namespace fl::saves {

// Version 1 of the format. Released saves depend on every line.

void fields(auto& archive, Exit& exit) {
    archive(exit.map, exit.landmark, exit.landmarkOrigin);
}

void fields(auto& archive, StaticDecal& decal) {
    archive(decal.origin, decal.decal, decal.entity, decal.modelIndex);
}

void fields(auto& archive, SavedLevel& level) {
    archive(level.map, level.mapChecksum, level.time, level.library, level.entities, level.exits,
            level.viewEntity, level.variables, level.lightStyles, level.models, level.staticEntities,
            level.staticDecals, level.sections);
}

void fields(auto& archive, SavedGame& game) {
    archive(game.game, game.libraryName, game.libraryChecksum, game.variables, game.globalState, game.levels,
            game.sections);
}

namespace {

constexpr std::string_view kMagic = "LVRSAVE\n";
constexpr size_t kHeaderBytes = kMagic.size() + 3 * sizeof(uint32_t);

constexpr size_t kMaxLevels = 1024;
constexpr double kMaxSeconds = 1e8;

void require(bool valid, const char* what) {
    if (!valid) fail("{} not valid", what);
}

void check(const SavedLevel& level) {
    check(level.library, level.entities);
    require(level.time >= 0 && level.time <= kMaxSeconds, "its time is");
    require(level.exits.size() <= abi::kMaxAdjacentLevels, "its exits are");
    require(level.lightStyles.size() <= abi::kLightStyleCount, "its light styles are");
    require(level.entities.size() > abi::kPlayerIndex && level.entities.size() <= abi::kMaxEntities &&
                !level.entities[0].className.empty(),
            "its entities are");
}

Bytes pack(ByteSpan body) {
    uLongf size = compressBound(body.size());
    Bytes packed(size);
    const int result = compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                                 reinterpret_cast<const Bytef*>(body.data()), body.size(), Z_BEST_SPEED);
    FL_ASSERT(result == Z_OK);
    packed.resize(size);
    return packed;
}

Bytes unpack(ByteSpan packed, size_t expected) {
    if (expected > kMaxSaveBytes) fail("it unpacks to over {} MB", kMaxSaveBytes >> 20);
    Bytes body(expected);
    uLongf size = expected;
    const int result = uncompress(reinterpret_cast<Bytef*>(body.data()), &size,
                                  reinterpret_cast<const Bytef*>(packed.data()), packed.size());
    require(result == Z_OK && size == expected, "its packing is");
    return body;
}

}  // namespace

uint32_t checksumOf(ByteSpan bytes) {
    return static_cast<uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

Bytes encodeGame(const SavedGame& game) {
    return serial::encode(game);
}

SavedGame decodeGame(ByteSpan body) {
    auto game = serial::decode<SavedGame>(body);
    check(game.globalState, {});
    require(!game.levels.empty(), "its levels are");
    if (game.levels.size() > kMaxLevels) fail("it has over {} levels", kMaxLevels);
    for (const SavedLevel& level : game.levels) check(level);
    require(!game.levels[0].entities[abi::kPlayerIndex].className.empty(), "its player is");
    return game;
}

Bytes writeSave(const SavedGame& game) {
    const Bytes body = encodeGame(game);
    if (compressBound(body.size()) + kHeaderBytes > kMaxSaveBytes)
        fail("it has {} bytes, over the limit of {}", body.size(), kMaxSaveBytes);
    decodeGame(body);

    const Bytes packed = pack(body);
    serial::Writer file;
    file.raw(kMagic.data(), kMagic.size());
    file(kFormatVersion, static_cast<uint32_t>(body.size()), checksumOf(packed));
    file.raw(packed.data(), packed.size());
    return std::move(file).take();
}

SavedGame parseSave(ByteSpan file, std::string_view name) {
    if (file.size() < kHeaderBytes || !asText(file).starts_with(kMagic))
        fail("{} is not a save of lambdavr's: those of other engines cannot be loaded", name);
    uint32_t version = 0;
    uint32_t size = 0;
    uint32_t checksum = 0;
    serial::Reader(file.subspan(kMagic.size()))(version, size, checksum);
    if (version > kFormatVersion)
        fail("{} has format {}, and this lambdavr reads up to {}: update it", name, version, kFormatVersion);

    try {
        const ByteSpan packed = file.subspan(kHeaderBytes);
        require(version == kFormatVersion, "its version is");
        require(checksumOf(packed) == checksum, "its checksum is");
        return decodeGame(unpack(packed, size));
    } catch (const Error& error) {
        fail("{} is damaged ({}): load an earlier save", name, error.what());
    }
}

}  // namespace fl::saves
