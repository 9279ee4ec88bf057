#include "lambdavr/frontend/display/display_settings.h"

namespace fl::frontend {
namespace {

// The Steam Frame, the only arm64 headset that we run on, gives a program 72 Hz unless it asks for more.
#ifdef __aarch64__
constexpr std::string_view kDefaultRefreshHz = "120";
#else
constexpr std::string_view kDefaultRefreshHz = "0";
#endif

}  // namespace

void defineDisplaySettings(console::Cvars& cvars) {
    constexpr int kArchive = console::Cvar::kArchive;
    // From the Frame's recommended 1728 to its panels' 2160.
    cvars.define("vr_resolution_scale", "1.25", kArchive);
    cvars.define("vr_refresh_rate", kDefaultRefreshHz, kArchive);
    cvars.define("vr_msaa", "1", kArchive);
    cvars.define("vr_foveation", "1", kArchive);
}

DisplaySettings displaySettingsIn(const console::Cvars& cvars) {
    return {.resolutionScale = cvars.within("vr_resolution_scale", 0.5f, 2),
            .refreshHz = static_cast<int>(cvars.within("vr_refresh_rate", 0, 240)),
            .multisample = cvars.value("vr_msaa") != 0,
            .foveation = static_cast<gpu::Foveation>(static_cast<int>(cvars.within("vr_foveation", 0, 2)))};
}

}  // namespace fl::frontend
