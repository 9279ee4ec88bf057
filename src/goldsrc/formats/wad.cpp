#include "goldsrc/formats/wad.h"

#include "core/base/error.h"
#include "goldsrc/formats/mip_texture.h"
#include "goldsrc/formats/wad_font.h"

namespace fl::goldsrc {
namespace {

constexpr Magic kWadMagic{'W', 'A', 'D', '3'};
constexpr int kMaxLumps = 65536;
constexpr uint8_t kDecalLump = 0x40;
constexpr uint8_t kTextureLump = 0x43;
constexpr uint8_t kFontLump = 0x46;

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

// The pixels follow, always 256 to a row, and then the palette with its length.
struct FontRecord {
    struct Letter {
        uint16_t offset;
        uint16_t width;
    };

    int32_t width;
    int32_t height;
    int32_t rowCount;
    int32_t rowHeight;
    std::array<Letter, 256> letters;
};

std::vector<LumpRecord> lumpsOf(const FileView& wad) {
    const auto header = wad.record<WadHeader>(0, "first bytes");
    if (header.magic != kWadMagic) fail("{} is not a Half-Life texture archive (WAD3)", wad.name());
    return wad.records<LumpRecord>(header.directoryOffset, header.lumpCount, kMaxLumps, "lumps");
}

// None if it is damaged, which is for `find` to say.
int texelsOf(const FileView& wad, const LumpRecord& lump) {
    if (!isRange(lump.offset, sizeof(MipTextureRecord), wad.bytes().size())) return 0;
    const auto record = wad.record<MipTextureRecord>(lump.offset, "textures");
    const bool valid =
        isIndex(record.width, kMaxTextureSide + 1) && isIndex(record.height, kMaxTextureSide + 1);
    return valid ? record.width * record.height : 0;
}

WadFont readFont(const FileView& wad, int64_t offset) {
    constexpr int kWidth = 256;
    const auto record = wad.record<FontRecord>(offset, "fonts");
    wad.require(record.rowHeight > 0 && record.rowHeight <= record.height, "fonts");
    offset += sizeof record;
    WadFont font{readPixels(wad, offset, kWidth, record.height), record.rowHeight};
    font.image.palette = readPalette(wad, offset + std::ssize(font.image.indices) + 2, 256);
    for (size_t index = 0; const FontRecord::Letter& letter : record.letters)
        font.letters[index++] = {{letter.offset % kWidth, letter.offset / kWidth},
                                 std::min<int>(letter.width, kWidth)};
    return font;
}

}  // namespace

std::optional<WadFont> readWadFont(ByteSpan wad, std::string_view fileName, std::string_view name) {
    const FileView view(wad, fileName);
    for (const LumpRecord& lump : lumpsOf(view)) {
        if (lump.type == kFontLump && equalsIgnoringCase(lump.name.text(), name))
            return readFont(view, lump.offset);
    }
    return std::nullopt;
}

Wad::Wad(Bytes file, std::string fileName) : file_(std::move(file)), fileName_(std::move(fileName)) {
    const FileView view(file_, fileName_);
    Budget texels(view, kMaxTexelsPerFile, "texels");
    for (const LumpRecord& lump : lumpsOf(view)) {
        if (lump.type != kTextureLump && lump.type != kDecalLump) continue;
        texels.spend(texelsOf(view, lump));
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
