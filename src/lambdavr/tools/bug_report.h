// `lambdavr report`: one file to send with a bug report.
#pragma once

#include "core/base/files.h"

namespace fl::tools {

// Bundles the last two runs' logs, which hold the timings and the governor's history, with the settings and
// the system's name. It takes no picture and no save. Returns where it is. Throws if there is no log.
Path writeBugReport(const Path& home, std::string_view version);

}  // namespace fl::tools
