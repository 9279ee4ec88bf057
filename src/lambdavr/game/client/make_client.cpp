// The client is compiled for both widths of the interface. The game's library decides which is used.
#include "goldsrc/files/file_system.h"
#include "goldsrc/files/library_file.h"
#include "lambdavr/game/client/client.h"

namespace fl::client {

inline namespace native {
std::unique_ptr<Client> makeClientOfWidth(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                          console::Console& console, const std::optional<Path>& library);
}

inline namespace interpreted {
std::unique_ptr<Client> makeClientOfWidth(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                          console::Console& console, const std::optional<Path>& library);
}

std::unique_ptr<Client> makeClient(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                   console::Console& console, bool withLibrary) {
    const std::optional<Path> library = withLibrary ? files.clientLibrary() : std::nullopt;
    return library && goldsrc::isInterpreted(*library)
               ? interpreted::makeClientOfWidth(files, models, console, library)
               : native::makeClientOfWidth(files, models, console, library);
}

}  // namespace fl::client
