// The parts of the engine that the wearer's body and hands act on. All of them outlive those.
#pragma once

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
class Server;
}

namespace fl::avatar {

struct Surroundings {
    const goldsrc::FileSystem& files;
    goldsrc::ModelCache& models;
    console::Console& console;
    server::Server& server;
    client::Client& client;
};

}  // namespace fl::avatar
