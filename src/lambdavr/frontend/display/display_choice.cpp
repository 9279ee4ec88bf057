#include "lambdavr/frontend/display/display_choice.h"

#include <cstdlib>
#include <functional>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/frontend/display/display.h"
#include "lambdavr/frontend/display/refresh_rate.h"

namespace fl::frontend {
namespace {

// Null, after saying why, if there is no such display.
std::unique_ptr<Display> tryToOpen(std::string_view name,
                                   const std::function<std::unique_ptr<Display>()>& open) {
    try {
        return open();
    } catch (const Error& error) {
        logInfo("No {} ({})", name, error.what());
        return nullptr;
    }
}

}  // namespace

std::unique_ptr<Display> tryHeadset(DisplayChoice choice, const Diagnostics& diagnostics,
                                    const DisplaySettings& settings) {
    if (choice != DisplayChoice::Best) return nullptr;
    if (settings.refreshHz > 0) askSteamVrForRate(settings.refreshHz);
    ::setenv("XR_LOADER_DEBUG", "none", 0);  // Or the loader takes six lines to say that there is no runtime.
    return tryToOpen("headset", [&] { return openHeadset(diagnostics, settings); });
}

std::unique_ptr<Display> tryWindow(DisplayChoice choice, const Diagnostics& diagnostics) {
    if (choice == DisplayChoice::Headless) return nullptr;
    if (choice == DisplayChoice::Flat) return openWindow(diagnostics);
    return tryToOpen("window", [&] { return openWindow(diagnostics); });
}

}  // namespace fl::frontend
