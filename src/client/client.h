// Turns what the server says into what the player sees. It runs on the game thread.
#pragma once

#include <memory>

#include "goldsrc/model_cache.h"
#include "protocol/snapshot.h"
#include "scene/scene.h"

namespace fl::client {

class Client {
public:
    // Both must outlive it. Sharing the server's cache reads each model once.
    Client(const goldsrc::FileSystem& files, goldsrc::ModelCache& models);
    ~Client();

    // Call once for each snapshot, in order. `head` is where the player looks from, in map units: glows and
    // holograms depend on it. The first snapshot of a level loads its models and sky.
    std::shared_ptr<const scene::Scene> update(const protocol::Snapshot& snapshot, Vec3 head);

private:
    class Level;

    const goldsrc::FileSystem& files_;
    goldsrc::ModelCache& models_;
    std::unique_ptr<Level> level_;
};

}  // namespace fl::client
