// The front end's own copies of the models that the game names. It reads the game's files itself.
#pragma once

#include <unordered_map>

#include "lambdavr/link/scene/scene.h"

namespace fl::link {

struct AssetList;
struct ModelSource;

class AssetLoader {
public:
    // `files` must outlive it.
    explicit AssetLoader(const goldsrc::FileSystem& files) : files_(files), cache_(files) {}

    // Throws if the list makes no sense, or is past a limit.
    void load(AssetList list);

    // Reads a file that the next list is likely to name, while the game is busy with it too.
    void expect(std::string_view name);

    // Null before the first list.
    const std::shared_ptr<const scene::Assets>& assets() const { return assets_; }

    // The one of those assets that has this id, or null.
    const goldsrc::Model* find(const goldsrc::Model* id);

private:
    goldsrc::ModelPtr modelOf(ModelSource source);
    goldsrc::ModelPtr file(std::string_view name);

    const goldsrc::FileSystem& files_;
    goldsrc::ModelCache cache_;
    std::unordered_map<const goldsrc::Model*, goldsrc::ModelPtr> byId_;
    std::pair<const goldsrc::Model*, const goldsrc::Model*> lastFound_{};  // Quads come in runs.
    std::shared_ptr<const scene::Assets> assets_;
    size_t expectedBytes_ = 0;  // Since the last list.
};

}  // namespace fl::link
