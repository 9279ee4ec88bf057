// glassd among other processes: its clocks, signals, parent, locks and shared files.
#pragma once

#include <optional>

#include "core/base/error.h"
#include "core/base/files.h"

namespace fl::glassd {

constexpr int kExitFailed = 1;
constexpr int kExitBadArguments = 2;
constexpr int kExitTemporary = 75;  // Glass Shell tries again later, and counts no crash.

// A reason to stop that passes with time.
class Temporary : public Error {
public:
    using Error::Error;
};

// Logs the error, and returns the exit code that it calls for.
int reportFailure(const std::exception& error);

double steadySeconds();
double unixSeconds();

// Turns SIGTERM, SIGINT, SIGHUP, SIGUSR1 and SIGUSR2 into something to wait on. Threads inherit the mask that
// holds them back, so this has to exist before any other thread does.
class Signals {
public:
    Signals();

    int descriptor() const { return descriptor_.get(); }
    std::optional<int> take() const;

private:
    Descriptor descriptor_;
};

// An orphan would keep the overlays and locks from the glassd that its parent's successor starts.
void stopWithParent();

// Whatever a driver or SteamVR then waits for, the process is gone after that long.
void exitWithin(double seconds, int exitCode);

// The same, counted from a signal to stop that nobody takes because a call to SteamVR or the GPU hangs.
void exitOnUnheededStop(double seconds);

// Holds the lock while the descriptor is open. Throws Temporary if another process has it.
Descriptor takeLock(const Path& file);

// In Glass Shell's folder in RAM: glassd-<name> for the usual key prefix, and <prefix><name> for any other.
Path sharedFile(std::string_view keyPrefix, std::string_view name);
Path prefixLockFile(std::string_view keyPrefix);

}  // namespace fl::glassd
