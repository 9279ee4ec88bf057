// The models and the sky of the running level.
#pragma once

#include "lambdavr/game/protocol/snapshot.h"
#include "lambdavr/link/scene/scene.h"

namespace fl::client {

class LevelAssets {
public:
    explicit LevelAssets(goldsrc::ModelCache& cache) : cache_(cache) {}

    // Loads what the snapshot names for the first time. Throws if the map cannot be read.
    void update(const protocol::Snapshot& snapshot);

    // The same object until something is added.
    const std::shared_ptr<const scene::Assets>& shared() const { return assets_; }

    // By the server's model index. Null for 0, and for a brush model that the map lacks.
    std::span<const goldsrc::Model* const> byIndex() const { return byIndex_; }

    // Adds those of the client's own models that are new. The list only grows.
    void include(std::span<const goldsrc::ModelPtr> own);

private:
    void addModels(const protocol::LevelInfo& level, scene::Assets& assets);

    goldsrc::ModelCache& cache_;
    std::shared_ptr<const scene::Assets> assets_;
    std::vector<const goldsrc::Model*> byIndex_{nullptr};
    std::string skyName_;
    size_t ownCount_ = 0;
};

}  // namespace fl::client
