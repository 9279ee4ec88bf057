#include "lambdavr/frontend/render/asset_store.h"

#include "core/base/error.h"

namespace fl::render {
namespace {

template <typename Source, typename Loaded, typename... Extras>
void shareOrLoad(GpuAssets::Table<Source, Loaded>& table, const GpuAssets::Table<Source, Loaded>& previous,
                 const Loader& loader, const Source* source, Extras... extras) {
    if (source == nullptr || table.contains(source)) return;
    const auto known = previous.find(source);
    table[source] = known != previous.end() ? known->second : Loaded::load(loader, *source, extras...);
}

}  // namespace

std::shared_ptr<const GpuAssets> AssetStore::find(const Assets& assets) {
    const std::scoped_lock lock(listMutex_);
    std::erase_if(entries_, [](const Entry& entry) { return entry.key.expired(); });
    for (const Entry& entry : entries_) {
        if (entry.key.lock() == assets) return entry.assets;
    }
    return nullptr;
}

GpuAssets AssetStore::load(const Loader& loader, const scene::Assets& source) const {
    FL_ASSERT(!source.models.empty() && source.models.front()->bsp && source.sky);
    GpuAssets assets{.source = source};
    for (const goldsrc::ModelPtr& model : source.models) {
        shareOrLoad(assets.maps, latest_->maps, loader, model->bsp.get(), framesInFlight_);
        shareOrLoad(assets.studios, latest_->studios, loader, model->studio.get());
        shareOrLoad(assets.sprites, latest_->sprites, loader, model->sprite.get());
    }
    assets.sky = source.sky == latest_->source.sky
                     ? latest_->sky
                     : std::make_shared<TextureArray>(loadSky(loader, *source.sky));
    return assets;
}

std::shared_ptr<const GpuAssets> AssetStore::prepare(const Assets& assets) {
    if (auto known = find(assets)) return known;
    const std::scoped_lock loading(loadMutex_);
    if (auto loadedMeanwhile = find(assets)) return loadedMeanwhile;

    auto uploader = std::make_unique<gpu::Uploader>(device_);
    latest_ = std::make_shared<GpuAssets>(load({device_, bindings_, *uploader}, *assets));

    const std::scoped_lock lock(listMutex_);
    entries_.push_back({assets, latest_});
    uploads_.push_back({latest_, std::move(uploader)});
    return latest_;
}

void AssetStore::prepareAhead(const Assets& assets) {
    constexpr size_t kMaxWaitingUploads = 2;
    {
        const std::scoped_lock lock(listMutex_);
        if (uploads_.size() >= kMaxWaitingUploads) return;
    }
    prepare(assets);
}

void AssetStore::submitUploads() {
    std::vector<Upload> uploads;
    {
        const std::scoped_lock lock(listMutex_);
        uploads.swap(uploads_);
    }
    for (const Upload& upload : uploads) upload.uploader->finish();
}

}  // namespace fl::render
