#include "lambdavr/frontend/render/props/flat_map.h"

#include <numeric>

#include "lambdavr/link/scene/sky.h"

namespace fl::test {

using goldsrc::TextureKind;

goldsrc::IndexedImage filledImage(Rgb8 colour, int side) {
    goldsrc::IndexedImage image{side, side, std::vector<uint8_t>(side * side)};
    image.palette[0] = colour;
    return image;
}

goldsrc::IndexedImage stripedImage(std::initializer_list<Rgb8> colours, int side) {
    goldsrc::IndexedImage image = filledImage({}, side);
    std::copy(colours.begin(), colours.end(), image.palette.begin());
    for (size_t texel = 0; texel < image.indices.size(); ++texel) {
        const auto stripe = static_cast<uint8_t>(texel % side * colours.size() / side);
        image.indices[texel] = image.palette[stripe] == Rgb8{} ? goldsrc::kMaskIndex : stripe;
    }
    return image;
}

int FlatMap::addTexture(std::string name, goldsrc::IndexedImage image) {
    const TextureKind kind = name == "sky"    ? TextureKind::Sky
                             : name[0] == '!' ? TextureKind::Water
                             : name[0] == '{' ? TextureKind::Masked
                                              : TextureKind::Plain;
    const auto index = static_cast<int>(bsp_.textures.size());
    const IVec2 size(image.width, image.height);
    bsp_.textures.push_back({std::move(name), size, kind, std::move(image)});
    bsp_.mappings.push_back(
        {{0, -1, 0, 0}, {0, 0, -1, 0}, index, kind == TextureKind::Sky || kind == TextureKind::Water});
    return index;
}

void FlatMap::addFace(const Panel& panel, Vec2 topLeft, float side) {
    goldsrc::Face face{.plane = {{-1, 0, 0}, -panel.distance},
                       .firstCorner = static_cast<int>(bsp_.corners.size()),
                       .cornerCount = 4,
                       .mapping = panel.textures[bsp_.faces.size() % panel.textures.size()]};
    for (const Vec2& corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
        bsp_.corners.emplace_back(panel.distance, -(topLeft + corner * side));
    }
    if (!bsp_.mappings[face.mapping].unlit) {
        face.lightmapOrigin = glm::floor(topLeft / 16.0f);
        face.lightmapSize = IVec2(glm::ceil((topLeft + side) / 16.0f)) - face.lightmapOrigin + 1;
        face.lightOffset = static_cast<int>(bsp_.lighting.size());
        for (const auto& [style, colour] : panel.light) {
            face.styles[face.styleCount++] = style;
            for (int luxel = 0; luxel < face.lightmapSize.x * face.lightmapSize.y; ++luxel) {
                bsp_.lighting.insert(bsp_.lighting.end(), {colour.r, colour.g, colour.b});
            }
        }
    }
    bsp_.faces.push_back(face);
}

void FlatMap::addPanel(const Panel& panel) {
    const auto firstFace = static_cast<int>(bsp_.faces.size());
    const int faceCount = panel.tiles * panel.tiles;
    const float side = 2 * panel.halfSide / static_cast<float>(panel.tiles);
    for (int tile = 0; tile < faceCount; ++tile) {
        addFace(panel, Vec2(tile % panel.tiles, tile / panel.tiles) * side - panel.halfSide, side);
    }

    // One node, with the only open leaf in front of it.
    const Box bounds =
        Box{{panel.distance, Vec2(-panel.halfSide)}, {panel.distance, Vec2(panel.halfSide)}}.grownBy(1);
    bsp_.submodels.push_back({bounds, firstFace, faceCount, {static_cast<int>(bsp_.nodes.size())}});
    bsp_.nodes.push_back({bsp_.faces.back().plane, {~1, ~0}, bounds, firstFace, faceCount});
    if (firstFace > 0) return;
    bsp_.leaves = {{}, {.contents = goldsrc::Contents::Empty, .faceCount = faceCount}};
    bsp_.visibleLeafCount = 1;
    bsp_.leafFaces.resize(faceCount);
    std::iota(bsp_.leafFaces.begin(), bsp_.leafFaces.end(), 0);
}

std::shared_ptr<scene::Assets> FlatMap::assets(std::vector<goldsrc::ModelPtr> others) const {
    const auto bsp = std::make_shared<const goldsrc::Bsp>(bsp_);
    auto assets = std::make_shared<scene::Assets>();
    for (int index = 0; const goldsrc::Submodel& submodel : bsp->submodels) {
        assets->models.push_back(std::make_shared<goldsrc::Model>(
            goldsrc::Model{.bounds = submodel.bounds, .bsp = bsp, .submodel = index++}));
    }
    for (goldsrc::ModelPtr& model : others) assets->models.push_back(std::move(model));
    assets->sky = std::make_shared<scene::SkyBox>(scene::plainSky());
    return assets;
}

}  // namespace fl::test
