// SteamVR runs each program at the rate in its own settings, and ignores OpenXR's request for another.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "platform/steamvr/tools.h"

namespace fl::steamvr {

// The keys under which SteamVR may file this process, which calls itself `application` to OpenXR.
std::vector<std::string> applicationKeys(std::string_view application);

// Call it before the program's OpenXR instance exists, and in a process of its own that has none of Steam's
// variables: SteamVR would take this connection for the program itself. Throws if it cannot be done.
// Returns false, and changes nothing, if the wearer has chosen another rate there.
bool setRefreshRate(std::span<const std::string> keys, int hertz);

// For while the session runs. It replaces the wearer's choice too.
void changeRefreshRate(Vrcmd& vrcmd, std::span<const std::string> keys, int hertz);

}  // namespace fl::steamvr
