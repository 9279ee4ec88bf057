// `lambdavr check`: reads all of a game, and says what is wrong with it.
#pragma once

#include "goldsrc/files/file_system.h"

namespace fl::tools {

// Logs what is there, and an error for each file that is missing or damaged. Returns how many those are.
int checkGame(const goldsrc::FileSystem& files);

}  // namespace fl::tools
