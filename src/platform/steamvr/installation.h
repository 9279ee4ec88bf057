// SteamVR on this machine: its folder, its library and its processes.
#pragma once

#include <string>

#include "core/base/files.h"

namespace fl::steamvr {

// VR_OVERRIDE, else the runtime that openvrpaths.vrpath names first, else the Steam Frame's /opt/steamvr.
Path runtimeFolder();

Path libraryIn(const Path& runtime);

// A descriptor that becomes readable when the process of that name ends. Of several, one started from
// `runtime` is preferred. Invalid if there is none.
Descriptor watchProcess(std::string_view name, const Path& runtime);

}  // namespace fl::steamvr
