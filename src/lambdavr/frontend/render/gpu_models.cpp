#include "lambdavr/frontend/render/gpu_models.h"

namespace fl::render {
namespace {

GpuStudio::Material materialOf(const goldsrc::StudioTexture& texture, TextureArrayBuilder& textureArrays) {
    const ArrayLayer place = textureArrays.add(decodeTexture(texture.image, texture.masked));
    GpuStudio::Material result{place.textureArray, place.layer << material::kLayerShift};
    if (texture.flatShaded) result.layerAndFlags |= material::kFlatShaded;
    if (texture.chrome) result.layerAndFlags |= material::kChrome;
    if (texture.fullBright) result.layerAndFlags |= material::kFullBright;
    if (texture.masked) result.coverage = Coverage::Cutout;
    if (texture.additive) {
        result.layerAndFlags |= material::kAdditive;
        result.coverage = Coverage::Blended;
    }
    return result;
}

Image premultiplied(Image image) {
    for (Rgba8& texel : image.pixels) {
        const auto scaled = [&](uint8_t level) {
            return static_cast<uint8_t>((level * texel.a + 127) / 255);
        };
        texel = {scaled(texel.r), scaled(texel.g), scaled(texel.b), texel.a};
    }
    return image;
}

Image quarterTurned(const Image& image, bool clockwise) {
    Image turned(image.height, image.width);
    for (int y = 0; y < turned.height; ++y) {
        for (int x = 0; x < turned.width; ++x) {
            turned.at(x, y) =
                clockwise ? image.at(y, image.height - 1 - x) : image.at(image.width - 1 - y, x);
        }
    }
    return turned;
}

}  // namespace

std::shared_ptr<GpuMap> GpuMap::load(const Loader& loader, const goldsrc::Bsp& bsp, uint32_t framesInFlight) {
    const LightmapLayout layout(bsp);
    TextureArrayBuilder textureArrays;
    const BrushMesh mesh = buildBrushMesh(bsp, layout, textureArrays);
    auto map =
        std::make_shared<GpuMap>(GpuMap{loader.buffer(mesh.vertices, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
                                        loader.buffer(mesh.indices, VK_BUFFER_USAGE_INDEX_BUFFER_BIT),
                                        mesh.batches, textureArrays.upload(loader, loader.bindings.repeating),
                                        layout, Lightmaps(loader, layout), WorldCuller(bsp, mesh)});
    for (uint32_t slot = 0; slot < framesInFlight; ++slot) {
        map->visibleIndices.emplace_back(loader.device, mesh.worldIndexCount * sizeof(uint32_t),
                                         VK_BUFFER_USAGE_INDEX_BUFFER_BIT, gpu::Memory::Upload);
    }
    return map;
}

std::shared_ptr<GpuStudio> GpuStudio::load(const Loader& loader, const goldsrc::StudioModel& model) {
    auto studio = std::make_shared<GpuStudio>();
    std::vector<goldsrc::StudioVertex> vertices;
    std::vector<uint32_t> indices;
    for (const goldsrc::BodyPart& part : model.bodyParts) {
        auto& variants = studio->meshes.emplace_back();
        for (const goldsrc::BodyVariant& variant : part.variants) {
            std::vector<Mesh>& meshes = variants.emplace_back();
            for (const goldsrc::StudioMesh& mesh : variant.meshes) {
                meshes.push_back({&mesh, gpu::countOf(indices)});
                for (const uint32_t index : mesh.indices) indices.push_back(gpu::countOf(vertices) + index);
                vertices.insert(vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
            }
        }
    }
    studio->vertices = loader.buffer(vertices, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    studio->indices = loader.buffer(indices, VK_BUFFER_USAGE_INDEX_BUFFER_BIT);

    TextureArrayBuilder textureArrays;
    for (const goldsrc::StudioTexture& texture : model.textures) {
        studio->materials.push_back(materialOf(texture, textureArrays));
    }
    studio->textureArrays = textureArrays.upload(loader, loader.bindings.repeating);
    return studio;
}

std::shared_ptr<GpuSprite> GpuSprite::load(const Loader& loader, const goldsrc::Sprite& sprite) {
    auto result = std::make_shared<GpuSprite>();
    TextureArrayBuilder textureArrays;
    for (const goldsrc::SpriteFrame& frame : sprite.frames) {
        result->frames.push_back(textureArrays.add(premultiplied(frame.image.decode(sprite.transparency()))));
    }
    result->textureArrays = textureArrays.upload(loader, loader.bindings.clamped);
    return result;
}

TextureArray loadSky(const Loader& loader, const scene::SkyBox& sky) {
    // With the map's z as the cube's y, the four walls fit as they are.
    const auto& [right, left, back, front, up, down] = sky;
    const IVec2 size(right.width);
    Bytes layers;
    for (const Image& side :
         {right, left, quarterTurned(up, false), quarterTurned(down, true), back, front}) {
        appendLayer(layers, side, size);
    }
    return uploadTextureArray(loader, size, layers, VK_IMAGE_VIEW_TYPE_CUBE, loader.bindings.clamped);
}

}  // namespace fl::render
