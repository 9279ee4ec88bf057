#include <unistd.h>

#include "core/base/log.h"
#include "lambdavr/game/serve.h"
#include "lambdavr/link/messages/channel.h"

int main() {
    if (::lseek(fl::link::kMessageMemory, 0, SEEK_CUR) < 0) {
        fl::logError("this is the part of lambdavr that runs a game: start lambdavr instead");
        return 2;
    }
    fl::game::serveFrontEnd();
}
