// Windows, as far as game libraries and their C runtimes need it. It has one thread, and one code page.
#pragma once

#include "lambdavr/game/libraries/system/process.h"

namespace fl::x86 {

// Makes the thread's block, and defines all the functions.
void setUpWindows(Process& process);

// Gives an image its thread data, and runs its initialisers.
void startWindowsImage(Process& process, const Image& image);

// Winsock's functions are imported by number. Empty for any other.
std::string nameOfOrdinal(const Image::Import& import);

// Of a function that we lack, the bytes that it pops, if its name or library tells.
std::optional<uint32_t> guessPopped(const Image::Import& import);

}  // namespace fl::x86
