// The server is compiled for both widths of the interface. The game's library decides which is used.
#include "goldsrc/files/file_system.h"
#include "goldsrc/files/library_file.h"
#include "lambdavr/game/server/server.h"

namespace fl::server {

inline namespace native {
std::unique_ptr<Server> makeServerOfWidth(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                          console::Console& console);
}

inline namespace interpreted {
std::unique_ptr<Server> makeServerOfWidth(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                          console::Console& console);
}

std::unique_ptr<Server> makeServer(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                   console::Console& console) {
    return goldsrc::isInterpreted(files.serverLibrary())
               ? interpreted::makeServerOfWidth(files, models, console)
               : native::makeServerOfWidth(files, models, console);
}

}  // namespace fl::server
