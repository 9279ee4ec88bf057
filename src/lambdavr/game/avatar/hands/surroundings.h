// The parts of the engine that the wearer's body and hands act on. All of them outlive those.
#pragma once

#include <functional>
#include <string>

namespace fl::client {
class Client;
}

namespace fl::console {
class Console;
}

namespace fl::goldsrc {
class FileSystem;
class ModelCache;
}  // namespace fl::goldsrc

namespace fl::server {
class LocalPlayer;
}

namespace fl::avatar {

struct Surroundings {
    const goldsrc::FileSystem& files;
    goldsrc::ModelCache& models;
    console::Console& console;
    server::LocalPlayer& server;
    client::Client& client;

    // The game can write no settings. These pass on what the wearer has chosen to have kept.
    std::function<void(std::string file)> keepWeaponProfiles = [](const std::string&) {};
    std::function<void(std::string value)> keepLaserSight = [](const std::string&) {};
};

}  // namespace fl::avatar
