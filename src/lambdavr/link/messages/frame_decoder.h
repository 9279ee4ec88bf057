// The front end's end of the stream of frames. Whatever the bytes, a frame that comes out is safe to draw:
// each index is in range, each model is one of the front end's own, and each number is of a sane size.
#pragma once

#include "lambdavr/link/messages/asset_loader.h"
#include "lambdavr/link/messages/messages.h"

namespace fl::serial {
class Reader;
}

namespace fl::link {

class FrameDecoder {
public:
    // `files` must outlive it.
    explicit FrameDecoder(const goldsrc::FileSystem& files) : assets_(files) {}

    // A thing that cannot be drawn is left out, since a sound library makes those too. Throws if the bytes
    // are no frame at all; the decoder is then of no further use.
    GameFrame decode(ByteSpan bytes);

    AssetLoader& assets() { return assets_; }

private:
    std::shared_ptr<const scene::Scene> readScene(serial::Reader& reader);
    void check(scene::Scene& scene);
    void check(scene::DecalPieces& pieces);

    // Each puts our model in the place of its id, and says whether the result can be drawn.
    bool resolve(scene::Picture& picture);
    bool resolve(scene::StudioInstance& studio, size_t boneCount);

    AssetLoader assets_;
    std::shared_ptr<const scene::DecalPieces> decals_;
};

}  // namespace fl::link
