// The signals that lambdavr answers. Steam stops a program with SIGINT.
#pragma once

namespace fl::frontend {

// SIGINT, SIGTERM and SIGHUP ask for the usual exit, and kill if they come again. SIGUSR1 asks for a dump.
void catchSignals();

bool stopSignalled();

// True once for each SIGUSR1.
bool takeDumpSignal();

}  // namespace fl::frontend
