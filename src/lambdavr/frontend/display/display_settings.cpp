#include "lambdavr/frontend/display/display_settings.h"

namespace fl::frontend {
namespace {

// The Steam Frame, the only arm64 headset that we run on, gives a program 72 Hz unless it asks for more. Its
// GPU needs twice the bins for four samples, and it has no second screen.
#ifdef __aarch64__
constexpr std::string_view kDefaultRefreshHz = "120";
constexpr std::string_view kDefaultMsaa = "2";
constexpr std::string_view kDefaultMirror = "0";
#else
constexpr std::string_view kDefaultRefreshHz = "0";
constexpr std::string_view kDefaultMsaa = "1";
constexpr std::string_view kDefaultMirror = "1";
#endif

int samplesFor(float msaa) {
    if (msaa == 0) return 1;
    return msaa == 2 ? 2 : 4;
}

}  // namespace

void defineDisplaySettings(console::Cvars& cvars) {
    constexpr int kArchive = console::Cvar::kArchive;
    cvars.define("vr_resolution_scale", "0", kArchive);
    cvars.define("vr_refresh_rate", kDefaultRefreshHz, kArchive);
    cvars.define("vr_msaa", kDefaultMsaa, kArchive);
    cvars.define("vr_foveation", "1", kArchive);
    cvars.define("vr_governor", "1", kArchive);
    cvars.define("vr_brightness", "1", kArchive);
    cvars.define("vr_crisp_textures", "0", kArchive);
    cvars.define("vr_mirror", kDefaultMirror, kArchive);
    cvars.define(kGovernorMemoryVariable, "", kArchive);
    cvars.define("vr_height", "0", kArchive);  // The avatar's, but the floor is checked before there is one.
}

DisplaySettings displaySettingsIn(const console::Cvars& cvars) {
    const bool scaled = cvars.value("vr_resolution_scale") != 0;
    return {.resolutionScale = scaled ? cvars.within("vr_resolution_scale", 0.5f, 2) : 0,
            .refreshHz = static_cast<int>(cvars.within("vr_refresh_rate", 0, 240)),
            .samples = samplesFor(cvars.value("vr_msaa")),
            .foveation = static_cast<Foveation>(static_cast<int>(cvars.within("vr_foveation", 0, 3))),
            .governed = cvars.value("vr_governor") != 0,
            .governorMemory = cvars.text(kGovernorMemoryVariable),
            .eyeHeightMetres = cvars.value("vr_height") != 0 ? cvars.within("vr_height", -3, 3) : 0,
            .brightness = cvars.within("vr_brightness", 0.5f, 2),
            .crispTextures = cvars.value("vr_crisp_textures") != 0,
            .mirrored = cvars.value("vr_mirror") != 0};
}

}  // namespace fl::frontend
