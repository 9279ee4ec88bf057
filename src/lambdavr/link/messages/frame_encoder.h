// The game's end of the stream of frames. Assets and decals are sent only when they change.
#pragma once

#include "core/serial/archive.h"
#include "lambdavr/link/messages/messages.h"

namespace fl::link {

class FrameEncoder {
public:
    // The bytes last until the next call. Each frame must reach the one decoder, in order.
    ByteSpan encode(const GameFrame& frame);

private:
    void write(const scene::Scene& scene);

    serial::Writer writer_;

    // As last sent. Holding the models keeps their ids from being used again.
    std::shared_ptr<const scene::Assets> assets_;
    std::shared_ptr<const scene::DecalPieces> decals_;
};

}  // namespace fl::link
