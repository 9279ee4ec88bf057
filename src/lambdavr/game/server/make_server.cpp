// The server is compiled for both widths of the interface. The game's library decides which is used.
#include "goldsrc/files/file_system.h"
#include "goldsrc/files/library_file.h"
#include "lambdavr/game/server/replica.h"
#include "lambdavr/game/server/server.h"

namespace fl::server {

template <typename Made>
using Maker = std::unique_ptr<Made>(const goldsrc::FileSystem&, goldsrc::ModelCache&, console::Console&);

inline namespace native {
Maker<Server> makeServerOfWidth;
Maker<Replica> makeReplicaOfWidth;
}  // namespace native

inline namespace interpreted {
Maker<Server> makeServerOfWidth;
Maker<Replica> makeReplicaOfWidth;
}  // namespace interpreted

std::unique_ptr<Server> makeServer(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                   console::Console& console) {
    return goldsrc::isInterpreted(files.serverLibrary())
               ? interpreted::makeServerOfWidth(files, models, console)
               : native::makeServerOfWidth(files, models, console);
}

std::unique_ptr<Replica> makeReplica(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                     console::Console& console) {
    return goldsrc::isInterpreted(files.serverLibrary())
               ? interpreted::makeReplicaOfWidth(files, models, console)
               : native::makeReplicaOfWidth(files, models, console);
}

}  // namespace fl::server
