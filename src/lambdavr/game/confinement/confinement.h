// Takes from this process, for good, all that a game does not need. docs/developers/game-process.md says what
// is left.
#pragma once

#include <optional>
#include <string>

namespace fl::game {

// For a process of one thread. Files are from then on asked for through `fileSocket`. Returns the cause if
// the kernel cannot filter system calls; only the limits on memory and files' sizes then hold.
[[nodiscard]] std::optional<std::string> confineProcess(int fileSocket);

}  // namespace fl::game
