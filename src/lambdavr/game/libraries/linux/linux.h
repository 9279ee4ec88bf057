// glibc and libstdc++, as far as game libraries need them. Players have no i386 copies of those.
#pragma once

#include "lambdavr/game/libraries/system/process.h"

namespace fl::x86 {

// Makes the thread's block for the process's one image, and defines all the functions.
void setUpLinux(Process& process);

// The parts of that.
void defineCppSupport(Process& process);
void defineCppStrings(Process& process);
void defineCppContainers(Process& process);

}  // namespace fl::x86
