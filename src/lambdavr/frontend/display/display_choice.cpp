#include "lambdavr/frontend/display/display_choice.h"

#include <cstdlib>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/frontend/display/display.h"
#include "lambdavr/frontend/display/refresh_rate.h"
#include "lambdavr/frontend/display/sdl.h"
#include "platform/openxr/runtime.h"
#include "platform/steamvr/tools.h"

namespace fl::frontend {
namespace {

// A wearer sees no terminal, but SteamVR shows them a program's windows.
[[noreturn]] void refuseHeadset(std::string_view cause, std::string_view cure) {
    showErrorBox(fl::format("The headset cannot be used.\n\n{}\n\n{}.", cause, cure));
    fail("the headset cannot be used: {}. {}, or use --flat for a window", cause, cure);
}

}  // namespace

std::unique_ptr<Display> tryHeadset(DisplayChoice choice, const Diagnostics& diagnostics,
                                    const DisplaySettings& settings) {
    if (choice != DisplayChoice::Best) return nullptr;
    const bool ownsRate = settings.refreshHz == 0 || askSteamVrForRate(settings.refreshHz);
    // Without SteamVR, the loader would take six lines to say that there is no runtime.
    const bool steamVrRuns = steamvr::isRunning();
    if (!steamVrRuns) ::setenv("XR_LOADER_DEBUG", "none", 0);
    try {
        return openHeadset(diagnostics, settings, ownsRate);
    } catch (const xr::NoRuntime& error) {
        if (steamVrRuns) refuseHeadset(error.what(), "Make SteamVR the OpenXR runtime, in its settings");
        logInfo("No headset ({})", error.what());
    } catch (const xr::Absent& error) {
        logInfo("No headset ({})", error.what());
    } catch (const Error& error) {
        refuseHeadset(error.what(), "Restart the OpenXR runtime");
    }
    return nullptr;
}

std::unique_ptr<Display> tryWindow(DisplayChoice choice, const Diagnostics& diagnostics) {
    if (choice == DisplayChoice::Headless) return nullptr;
    try {
        return openWindow(diagnostics);
    } catch (const Error& error) {
        if (choice == DisplayChoice::Flat) throw;
        logInfo("No window ({})", error.what());
        return nullptr;
    }
}

}  // namespace fl::frontend
