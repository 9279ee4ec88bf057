// The functions that libraries of both platforms import. They run natively.
#pragma once

#include "lambdavr/game/libraries/system/process.h"

namespace fl::x86 {

// The C library, under glibc's names and Microsoft's.
void defineCGeneral(Process& process);
void defineCText(Process& process);
void defineCMath(Process& process);
void defineCStreams(Process& process);

// Valve's filesystem_stdio.
void defineFileSystem(Process& process);

// SDL with no mouse and no joystick.
void defineSdl(Process& process);

// As vsnprintf.
int printInto(char* to, uint32_t room, const char* pattern, Arguments arguments);
// As vfscanf.
int scanFile(OpenFile* file, const char* pattern, Arguments arguments);

}  // namespace fl::x86
