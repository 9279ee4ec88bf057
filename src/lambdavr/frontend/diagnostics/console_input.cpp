#include "lambdavr/frontend/diagnostics/console_input.h"

#include <array>
#include <utility>

#include <poll.h>
#include <unistd.h>

namespace fl::frontend {

std::string ConsoleInput::takeLines() {
    // A job in the background would be stopped for reading its terminal.
    const pid_t foreground = ::tcgetpgrp(STDIN_FILENO);
    pollfd input{STDIN_FILENO, POLLIN};
    if (ended_ || (foreground >= 0 && foreground != ::getpgrp()) || ::poll(&input, 1, 0) <= 0) return {};

    std::array<char, 4096> buffer;
    const ssize_t size = ::read(STDIN_FILENO, buffer.data(), buffer.size());
    ended_ = size <= 0;
    if (ended_) return std::exchange(unfinished_, {});
    unfinished_.append(buffer.data(), size);
    const size_t whole = unfinished_.rfind('\n') + 1;
    std::string lines = unfinished_.substr(0, whole);
    unfinished_ = unfinished_.substr(whole, 2 * buffer.size());  // The console refuses so long a command.
    return lines;
}

}  // namespace fl::frontend
