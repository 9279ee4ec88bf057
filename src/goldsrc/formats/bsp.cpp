#include "goldsrc/formats/bsp.h"

#include <climits>

#include <zlib.h>

#include "core/base/error.h"
#include "core/base/parse.h"
#include "goldsrc/files/tokens.h"
#include "goldsrc/formats/bsp_file.h"

namespace fl::goldsrc {
namespace {

constexpr int kBspVersion = 30;
constexpr size_t kMaxWads = 128;

struct PlaneRecord {
    Plane plane;
    int32_t axis;
};

bool holdsEntities(std::string_view lump) {
    lump = lump.substr(0, 1 << 20);  // Enough for the world's.
    const auto first = Tokens(lump).next();
    return first && first->is('{') && lump.find("classname") != std::string_view::npos;
}

std::vector<Plane> readPlanes(const BspFile& file) {
    std::vector<Plane> planes;
    for (const auto& [plane, axis] : file.lump<PlaneRecord>(Lump::Planes, 4 * kMaxIndexed, "planes")) {
        file.require(isSane(plane.normal) && isSane(plane.distance), "planes");
        planes.push_back(plane);
    }
    return planes;
}

}  // namespace

BspFile::BspFile(ByteSpan bytes, std::string_view name) : FileView(bytes, name) {
    if (record<int32_t>(0, "first bytes") != kBspVersion)
        fail("{} is not a Half-Life map (BSP version 30)", name);
    lumps_ = record<decltype(lumps_)>(4, "first bytes");
    // Blue Shift's maps have the same version, with the first two lumps swapped.
    if (!holdsEntities(text(Lump::Entities)) && holdsEntities(text(Lump::Planes)))
        std::swap(lumps_[0], lumps_[1]);
}

Bsp parseBsp(ByteSpan file, std::string_view fileName) {
    const BspFile lumps(file, fileName);
    Bsp bsp;
    bsp.name = fileName;

    const std::string_view text = lumps.text(Lump::Entities);
    bsp.entities = parseEntities(text, fileName);
    lumps.require(!bsp.entities.empty(), "entities");
    bsp.entityText = text.substr(0, text.find('\0'));

    const std::vector<Plane> planes = readPlanes(lumps);
    readSurfaces(lumps, planes, bsp);
    readTrees(lumps, planes, bsp);
    bsp.checksum =
        static_cast<uint32_t>(::crc32_z(0, reinterpret_cast<const Bytef*>(file.data()), file.size()));
    return bsp;
}

std::vector<std::string> wadNames(const Bsp& bsp) {
    std::vector<std::string> names;
    // The list holds paths on the mapper's own disk.
    std::string_view list = bsp.entities.front().value("wad");
    for (size_t count = 0; !list.empty() && count < kMaxWads; ++count) {
        const auto [path, rest] = splitOnce(list, ';');
        list = rest;
        std::string name = toLower(trim(path.substr(path.find_last_of("/\\:") + 1)));
        if (name.empty() || name.size() > NAME_MAX) continue;
        if (!name.ends_with(".wad")) name += ".wad";
        if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(std::move(name));
    }
    return names;
}

}  // namespace fl::goldsrc
