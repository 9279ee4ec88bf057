// Keeps the GPU's copy of each scene::Assets for as long as scenes or frames in flight use it.
#pragma once

#include <mutex>
#include <unordered_map>

#include "lambdavr/frontend/render/gpu_models.h"

namespace fl::render {

struct GpuAssets {
    template <typename Source, typename Loaded>
    using Table = std::unordered_map<const Source*, std::shared_ptr<Loaded>>;

    scene::Assets source;  // Keeps the tables' keys alive.
    Table<goldsrc::Bsp, GpuMap> maps;
    Table<goldsrc::StudioModel, GpuStudio> studios;
    Table<goldsrc::Sprite, GpuSprite> sprites;
    std::shared_ptr<TextureArray> sky;
};

class AssetStore {
public:
    using Assets = std::shared_ptr<const scene::Assets>;

    AssetStore(const gpu::Device& device, const Bindings& bindings, uint32_t framesInFlight)
        : device_(device), bindings_(bindings), framesInFlight_(framesInFlight) {}

    // For any thread. What the previous assets had too is shared, not loaded again.
    std::shared_ptr<const GpuAssets> prepare(const Assets& assets);

    // The same, unless nothing is being drawn: uploads that are not submitted would pile up.
    void prepareAhead(const Assets& assets);

    // For the thread that submits. Everything that has been prepared is then ready to draw.
    void submitUploads();

private:
    struct Entry {
        std::weak_ptr<const scene::Assets> key;
        std::shared_ptr<const GpuAssets> assets;
    };

    struct Upload {
        std::shared_ptr<const GpuAssets> destination;
        std::unique_ptr<gpu::Uploader> uploader;
    };

    std::shared_ptr<const GpuAssets> find(const Assets& assets);
    GpuAssets load(const Loader& loader, const scene::Assets& source) const;

    const gpu::Device& device_;
    const Bindings& bindings_;
    uint32_t framesInFlight_;

    std::mutex loadMutex_;  // Held for a whole load. Frames of known assets never take it.
    std::shared_ptr<const GpuAssets> latest_ = std::make_shared<GpuAssets>();

    std::mutex listMutex_;
    std::vector<Entry> entries_;
    std::vector<Upload> uploads_;
};

}  // namespace fl::render
