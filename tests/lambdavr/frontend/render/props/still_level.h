// A real map without a game: its brush entities stand where the map puts them, and a test adds the rest.
#pragma once

#include "core/console/console.h"
#include "lambdavr/game/client/client.h"
#include "lambdavr/link/messages/frame_decoder.h"
#include "lambdavr/link/messages/frame_encoder.h"

namespace fl::test {

class StillLevel {
public:
    StillLevel(const Path& data, const Path& home, std::string_view game, std::string_view map);

    // The reference holds until the next call.
    abi::EntityState& add(const std::string& model, Vec3 origin, Vec3 angles = {});

    // The eyes of a player at the map's start, or the middle of the map if it has none.
    Vec3 start() const;

    protocol::Snapshot& snapshot() { return snapshot_; }

    // By the way that the game's frames take to the front end.
    std::shared_ptr<const scene::Scene> sceneFrom(Vec3 head) {
        return decoder_.decode(encoder_.encode({client_.update(snapshot_, {{.position = head}})})).scene;
    }

private:
    goldsrc::FileSystem files_;
    goldsrc::ModelCache models_{files_};
    console::Console console_{nullptr};
    client::Client client_{files_, models_, console_};
    link::FrameEncoder encoder_;
    link::FrameDecoder decoder_{files_};
    goldsrc::ModelPtr world_;
    protocol::Snapshot snapshot_;
};

}  // namespace fl::test
