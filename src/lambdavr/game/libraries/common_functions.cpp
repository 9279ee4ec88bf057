#include "lambdavr/game/libraries/common_functions.h"

#include "core/base/error.h"
#include "core/base/log.h"
#include "goldsrc/formats/wave.h"

namespace fl::libraries {

unsigned soundLengthMs(const goldsrc::FileSystem& files, const char* name) {
    try {
        const std::string_view file = abi::textOf(name);
        return static_cast<unsigned>(goldsrc::readWave(files.read(file), file).seconds() * 1000);
    } catch (const Error& error) {
        logWarning("{}", error.what());
        return 0;
    }
}

void printForLibrary(std::string_view text) {
    if (!trim(text).empty()) logInfo("game: {}", trim(text));
}

}  // namespace fl::libraries
