#include "goldsrc/wad.h"

#include "base/error.h"
#include "goldsrc/mip_texture.h"

namespace fl::goldsrc {
namespace {

constexpr Magic kWadMagic{'W', 'A', 'D', '3'};
constexpr int kMaxLumps = 65536;
constexpr uint8_t kDecalLump = 0x40;
constexpr uint8_t kTextureLump = 0x43;

struct WadHeader {
    Magic magic;
    int32_t lumpCount;
    int32_t directoryOffset;
};

struct LumpRecord {
    int32_t offset;
    int32_t storedSize;
    int32_t size;
    uint8_t type;
    std::array<uint8_t, 3> unused;
    FixedText<16> name;
};

}  // namespace

Wad::Wad(Bytes file, std::string fileName) : file_(std::move(file)), fileName_(std::move(fileName)) {
    const FileView view(file_, fileName_);
    const auto header = view.record<WadHeader>(0, "first bytes");
    if (header.magic != kWadMagic) fail("{} is not a Half-Life texture archive (WAD3)", fileName_);

    for (const auto& lump :
         view.records<LumpRecord>(header.directoryOffset, header.lumpCount, kMaxLumps, "lumps")) {
        if (lump.type != kTextureLump && lump.type != kDecalLump) continue;
        std::string name = toLower(lump.name.text());
        if (offsets_.try_emplace(name, lump.offset).second) names_.push_back(std::move(name));
    }
}

std::optional<IndexedImage> Wad::find(std::string_view name) const {
    const auto found = offsets_.find(toLower(name));
    if (found == offsets_.end()) return std::nullopt;
    return readMipTexture(FileView(file_, fileName_), found->second);
}

Bytes writeWad(const std::vector<NamedImage>& textures) {
    FileBuilder file;
    file.append(WadHeader{});
    std::vector<LumpRecord> lumps;
    for (const auto& [name, image] : textures) {
        const int32_t start = file.size();
        appendMipTexture(file, name, image);
        const int32_t size = file.size() - start;
        lumps.push_back({start, size, size, kTextureLump, {}, FixedText<16>(name)});
    }
    file.overwrite(0, WadHeader{kWadMagic, static_cast<int32_t>(lumps.size()), file.append(lumps)});
    return file.finish();
}

}  // namespace fl::goldsrc
