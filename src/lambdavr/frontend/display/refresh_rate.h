// Asks SteamVR for a refresh rate, through a short-lived copy of this program.
#pragma once

#include <span>

namespace fl::frontend {

// The first argument of that copy. The rate and SteamVR's keys for us follow.
constexpr const char* kRefreshRateCommand = "--set-steamvr-rate";

// Before the OpenXR instance exists. Does nothing without SteamVR, and only logs a failure.
// False if the wearer has chosen another rate in SteamVR, which stands.
bool askSteamVrForRate(int hertz);

// What the copy does with the arguments after its first. Returns its exit code, or throws.
int runRefreshRateCommand(std::span<char*> arguments);

}  // namespace fl::frontend
