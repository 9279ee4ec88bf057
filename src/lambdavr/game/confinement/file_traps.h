// A system call that names a file traps, and its handler asks the front end instead. So open, stat and dlopen
// work as ever on what the game may see, with no help from the kernel but seccomp.
#pragma once

#include <span>

namespace fl::game {

// By libseccomp's numbers.
std::span<const int> trappedFileCalls();

// Installs the handler. It is no guard: code that removes it only loses its files.
void answerFileTraps(int fileSocket);

}  // namespace fl::game
