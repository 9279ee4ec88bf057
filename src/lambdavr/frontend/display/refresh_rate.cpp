#include "lambdavr/frontend/display/refresh_rate.h"

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/parse.h"
#include "platform/steamvr/refresh_rate.h"

namespace fl::frontend {
namespace {

constexpr int kWearerHasChosen = 3;

}  // namespace

bool askSteamVrForRate(int hertz) {
    if (!steamvr::isInstalled()) return true;
    try {
        std::vector<std::string> words = steamvr::applicationKeys("lambdavr");
        words.insert(words.begin(), {"lambdavr", kRefreshRateCommand, std::to_string(hertz)});
        const int code = steamvr::runApartFromGame("/proc/self/exe", words);
        if (code == kWearerHasChosen) {
            logInfo("[openxr] the refresh rate that was chosen in SteamVR stands");
            return false;
        }
        if (code != 0) fail("SteamVR did not take it; set it under Video, Per-Application Video Settings");
        logInfo("[openxr] asked SteamVR for {} Hz", hertz);
    } catch (const std::runtime_error& error) {
        logWarning("cannot ask for {} Hz: {}", hertz, error.what());
    }
    return true;
}

int runRefreshRateCommand(std::span<char*> arguments) {
    const std::optional<int> hertz = arguments.empty() ? std::nullopt : parseNumber<int>(arguments[0]);
    if (!hertz) fail("usage: {} HERTZ KEY...", kRefreshRateCommand);
    const std::vector<std::string> keys(arguments.begin() + 1, arguments.end());
    return steamvr::setRefreshRate(keys, *hertz) ? 0 : kWearerHasChosen;
}

}  // namespace fl::frontend
