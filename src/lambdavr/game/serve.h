// The game process, from its start to its end.
#pragma once

namespace fl::game {

// Confines the process, loads the game that the front end names, and answers each tick with a frame.
[[noreturn]] void serveFrontEnd();

}  // namespace fl::game
