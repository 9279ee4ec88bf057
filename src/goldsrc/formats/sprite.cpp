#include "goldsrc/formats/sprite.h"

#include "core/base/error.h"
#include "goldsrc/formats/mip_texture.h"

namespace fl::goldsrc {
namespace {

constexpr Magic kSpriteMagic{'I', 'D', 'S', 'P'};
constexpr int kSpriteVersion = 2;
constexpr int kMaxFrames = 4096;
constexpr int32_t kSingleFrame = 0;

struct SpriteHeader {
    Magic magic;
    int32_t version;
    SpriteFacing facing;
    SpriteBlend blend;
    float radius;
    IVec2 size;
    int32_t frameCount;
    std::array<int32_t, 2> unused;
};

struct FrameRecord {
    IVec2 topLeft;
    IVec2 size;
};

}  // namespace

Transparency Sprite::transparency() const {
    if (blend == SpriteBlend::IndexAlpha) return Transparency::IndexIsAlpha;
    return blend == SpriteBlend::AlphaTest ? Transparency::Masked : Transparency::Opaque;
}

Sprite parseSprite(ByteSpan file, std::string_view fileName) {
    const FileView view(file, fileName);
    int64_t position = 0;
    const auto take = [&]<typename T>(const T&) {
        T value = view.record<T>(position, "frames");
        position += sizeof(T);
        return value;
    };

    const auto header = take(SpriteHeader{});
    if (header.magic != kSpriteMagic || header.version != kSpriteVersion) {
        fail("{} is not a Half-Life sprite (SPR version 2)", fileName);
    }
    view.require(header.facing >= SpriteFacing::ParallelUpright &&
                     header.facing <= SpriteFacing::ParallelOriented && header.blend >= SpriteBlend::Normal &&
                     header.blend <= SpriteBlend::AlphaTest,
                 "drawing modes");
    view.require(header.frameCount > 0, "frames");

    const int colourCount = take(uint16_t{});
    const Palette palette = readPalette(view, position, colourCount);
    position += colourCount * 3;

    Sprite sprite{.facing = header.facing, .blend = header.blend};
    Budget frames(view, kMaxFrames, "frames");
    Budget texels(view, kMaxTexelsPerFile, "texels");
    for (int i = 0; i < header.frameCount; ++i) {
        const bool grouped = take(int32_t{}) != kSingleFrame;
        const int members = grouped ? take(int32_t{}) : 1;
        view.require(members > 0, "frames");
        frames.spend(members);
        if (grouped) position += members * 4;  // Their durations, which GoldSrc never uses.

        for (int member = 0; member < members; ++member) {
            const auto record = take(FrameRecord{});
            IndexedImage image = readPixels(view, position, record.size.x, record.size.y);
            texels.spend(std::ssize(image.indices));
            position += std::ssize(image.indices);
            if (member > 0) continue;
            image.palette = palette;
            sprite.size = glm::max(sprite.size, record.size);
            sprite.frames.push_back({record.topLeft, std::move(image)});
        }
    }
    return sprite;
}

Bytes writeSprite(const Sprite& sprite) {
    FileBuilder file;
    file.append(SpriteHeader{kSpriteMagic, kSpriteVersion, sprite.facing, sprite.blend,
                             glm::length(Vec2(sprite.size)) / 2, sprite.size,
                             static_cast<int32_t>(sprite.frames.size())});
    file.append(uint16_t{256});
    file.append(sprite.frames.front().image.palette);
    for (const auto& [topLeft, image] : sprite.frames) {
        file.append(kSingleFrame);
        file.append(FrameRecord{topLeft, {image.width, image.height}});
        file.append(image.indices);
    }
    return file.finish();
}

}  // namespace fl::goldsrc
