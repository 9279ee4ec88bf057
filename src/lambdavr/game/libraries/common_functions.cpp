#include "lambdavr/game/libraries/common_functions.h"

#include "core/base/error.h"
#include "core/base/log.h"
#include "goldsrc/files/text_file.h"
#include "goldsrc/formats/wave.h"

namespace fl::libraries::inline FL_WIDTH {

uint8_t* loadFile(const goldsrc::FileSystem& files, const char* name, int* size) {
    const std::optional<std::string> contents = goldsrc::readForLibrary(files, abi::textOf(name));
    if (size) *size = contents ? static_cast<int>(contents->size()) : 0;
    return contents ? reinterpret_cast<uint8_t*>(sharedCopy(*contents).release()) : nullptr;
}

int fileSize(const goldsrc::FileSystem& files, const char* name) {
    const std::optional<std::string> contents = goldsrc::readForLibrary(files, abi::textOf(name));
    return contents ? static_cast<int>(contents->size()) : -1;
}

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

}  // namespace fl::libraries::inline FL_WIDTH
