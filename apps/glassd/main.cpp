// glassd: glass that frosts and lenses the room behind Steam's panels.
#include <algorithm>
#include <cmath>

#include <CLI/CLI.hpp>

#include "core/base/crash_report.h"
#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/parse.h"
#include "core/base/process.h"
#include "glassd/daemon/process.h"
#include "glassd/daemon/session.h"
#include "glassd/room/map.h"
#include "glassd/tools/bench_table.h"
#include "glassd/tools/doctor.h"
#include "glassd/tools/selftest.h"

namespace {

using fl::glassd::kExitFailed;
using fl::glassd::Options;

// A number out of range is clamped, as Glass Shell's settings expect.
template <typename Number>
CLI::Option* addNumber(CLI::App& app, const char* name, Number& target, double least, double most,
                       const char* help) {
    const auto store = [&target, name, least, most](double value) {
        if (!std::isfinite(value)) throw CLI::ValidationError(name, "needs a finite number");
        target = static_cast<float>(std::clamp(value, least, most));
    };
    return app.add_option_function<double>(name, store, help)->type_name("N");
}

void addDrawingOptions(CLI::App& app, Options& options) {
    app.add_option("--spec", options.spec, "The glass to draw (default /dev/shm/lgs/glassd.json)")
        ->type_name("FILE");
    app.add_flag("--demo", options.demo, "Draw a built-in window with three slabs instead");
    app.add_option("--behind", options.behind, "Put glass behind this overlay instead; may be repeated")
        ->type_name("KEY")
        ->allow_extra_args(false)
        ->take_all()
        ->check([](const std::string& key) {
            return key.empty() || key.size() > 127 ? "needs a key of 1 to 127 bytes" : "";
        });
    app.add_option("--out", options.out, "The layout and status (default /dev/shm/lgs/glassd-out.json)")
        ->type_name("FILE");
    app.add_option("--key-prefix", options.keyPrefix, "The start of each overlay's key (default glassd.)")
        ->check([](const std::string& prefix) { return prefix.empty() ? "must not be empty" : ""; });
    addNumber(app, "--scale", options.liveGlass.scale, 0.25, 1.5,
              "Texels per Steam pixel, 0.25 to 1.5 (default 0.75)");
    app.add_flag("--mono", options.liveGlass.mono, "One picture for both eyes, whatever the spec asks");
    addNumber(app, "--room-depth", options.roomRadius, 0.5, 100,
              "Metres from the head to the room (default 2.2)");
    addNumber(app, "--fps", options.framesPerSecond, 1, 144,
              "The most frames a second, 1 to 144 (default 72)");
    addNumber(app, "--timeout", options.timeoutSeconds, 0, 1e9, "Stop after this many seconds");
    addNumber(app, "--predict-ms", options.predictMs, 0, 100,
              "How far ahead the head is predicted (default 20)");
    app.add_flag("--force", options.force, "Draw, and stream the camera, while the dashboard is hidden too");
    app.add_flag("--orphan-ok", options.orphanOk, "Keep running when the parent exits");
}

void addCameraOptions(CLI::App& app, Options& options) {
    app.option_defaults()->group("Camera");
    app.add_option("--feed", options.feed,
                   "Read this V4L2 device (default /dev/video99, as the second source)")
        ->type_name("DEVICE");
    const auto chooseSource = [&options](const std::string& name) {
        using enum fl::glassd::FeedSource;
        options.feedSource = name == "image" ? Image : name == "v4l2" ? V4l2 : Either;
    };
    app.add_option_function<std::string>(
           "--feed-source", chooseSource,
           "SteamVR's shared image, the device, or the first that works (default)")
        ->check(CLI::IsMember({"auto", "image", "v4l2"}));
    app.add_flag("--no-feed", options.noFeed, "Leave the camera alone");
    addNumber(app, "--feed-hz", options.feedHz, 1, 60,
              "The most frames a second to use, 1 to 60 (default 10)");
    addNumber(app, "--idle-hz", options.idleHz, 0, 60,
              "Shots a second while no glass shows, 0 to 60 (default 0.2)");
    addNumber(app, "--margin", options.maskMargin, 0, 10,
              "Metres kept out of the room around each panel (default 0.06)");
    const auto setZone = [&options](const std::array<float, 3>& metres) {
        if (!std::ranges::all_of(metres, [](float length) { return length >= 0 && length <= 10; }))
            throw CLI::ValidationError("--zone", "needs three lengths from 0 to 10 m");
        options.zone = {metres[0], metres[1], metres[2]};
    };
    app.add_option_function<std::array<float, 3>>("--zone", setZone,
                                                  "More of that around the window (default 0.15,0.08,0.25)")
        ->delimiter(',')
        ->type_name("SIDE,TOP,BOTTOM");
    app.add_flag("--no-mask", options.noMask,
                 "Take the panels for part of the room, to check the calibration");
}

void addTestOptions(CLI::App& app, Options& options) {
    app.option_defaults()->group("Pictures and timing");
    app.add_option("--test-backdrop", options.testBackdrop,
                   "Draw over room, room-hole, stripes or an equirectangular PNG; needs no SteamVR")
        ->type_name("ROOM");
    const auto moveHead = [&options](const std::array<float, 3>& offset) {
        options.testHead = {offset[0], offset[1], offset[2]};
        if (!(glm::length(options.testHead) < 100))
            throw CLI::ValidationError("--test-head", "must be within 100 m");
    };
    app.add_option_function<std::array<float, 3>>("--test-head", moveHead, "Move the eye, in metres")
        ->delimiter(',')
        ->type_name("X,Y,Z");
    app.add_flag("--once", options.once, "Warm up, write the dumps and exit");
    addNumber(app, "--warmup", options.warmupSeconds, 0, 1e6, "Seconds before the dumps (default 3)");
    addNumber(app, "--phase", options.liveGlass.pinnedPhase, 0, 1,
              "Hold all glass this far materialized, 0 to 1");
    app.add_flag("--bench", options.bench,
                 "Draw at --fps until --timeout or Ctrl+C, then print the GPU time");
    const auto setDashboard = [&options](const std::string& state) {
        options.dashboard = state == "auto" ? std::nullopt : std::optional(state == "on");
    };
    app.add_option_function<std::string>("--dash", setDashboard, "Take the dashboard to be open or hidden")
        ->check(CLI::IsMember({"on", "off", "auto"}));
    const auto readShaders = [&options](const std::string& folder) {
        options.renderer.shaders = {folder, {fl::glass::materialShaders(), fl::room::mapShaders()}};
    };
    app.add_option_function<std::string>("--shaders", readShaders,
                                         "Use the SPIR-V files in DIR, such as shade.frag.spv")
        ->type_name("DIR");

    CLI::Option* dump =
        app.add_option("--dump", options.dump, "Write each surface's texture to DIR/<name>.png");
    dump->type_name("DIR");
    app.add_flag("--dump-view", options.dumpView, "Also write what the wearer would see, DIR/<name>-view.png")
        ->needs(dump);
    app.add_option("--dump-room", options.dumpRoom, "Write the room map, and how well it is known")
        ->type_name("FILE");
    const auto chooseContent = [&options](const std::string& name) {
        using enum fl::glassd::ViewContent;
        options.viewContent = name == "hero" ? Hero : name == "hero-art" ? HeroArt : None;
    };
    app.add_option_function<std::string>("--view-content", chooseContent, "A stand-in page for the view")
        ->check(CLI::IsMember({"none", "hero", "hero-art"}));
    app.add_option(
           "--debug-view", options.renderer.debugView,
           "Show 1 the backdrop, 2 the light, 3 the bezel, 4 map coordinates, 5 how well the room is known")
        ->type_name("N")
        ->check(CLI::Range(0, 5).description(""));
}

fl::Path optionsFile() {
    const fl::Path config = fl::pathFromEnvironment("XDG_CONFIG_HOME");
    return (config.empty() ? fl::pathFromEnvironment("HOME") / ".config" : config) / "framelight/glassd.conf";
}

// On one line, without comments.
std::string wordsIn(std::string_view file) {
    fl::requireText(file, "it");
    std::string text(fl::withoutBom(file));
    std::ranges::replace(text, '\r', '\n');
    std::ranges::replace(text, '\t', ' ');
    std::string words;
    for (const std::string_view line : fl::split(text, '\n'))
        words += fl::format("{} ", line.starts_with('#') ? "" : line.substr(0, line.find(" #")));
    return words;
}

// Glass Shell starts us through systemd-run, which passes on no environment, so this is how users reach us.
void parseOptionsFile(CLI::App& app) {
    constexpr size_t kMaxBytes = 65'536;
    const fl::Path file = optionsFile();
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return;
    try {
        app.parse(wordsIn(fl::asText(fl::readFile(file, kMaxBytes))));
        if (app.count("--behind") > 0)
            fl::fail("--behind would take the glass from Glass Shell; put it on a command line");
    } catch (const std::runtime_error& error) {
        throw CLI::ValidationError(file.string(), error.what());
    }
}

// The command line comes last, so that it overrides the file.
void parseOptions(CLI::App& app, Options& options, int argc, char** argv) {
    constexpr size_t kMostOverlays = 32;
    parseOptionsFile(app);
    bool deviceNamed = app.count("--feed") > 0;
    bool sourceNamed = app.count("--feed-source") > 0;
    app.parse(argc, argv);
    deviceNamed = deviceNamed || app.count("--feed") > 0;
    sourceNamed = sourceNamed || app.count("--feed-source") > 0;
    if (deviceNamed && !sourceNamed) options.feedSource = fl::glassd::FeedSource::V4l2;

    if (options.behind.empty()) return;
    if (options.behind.size() > kMostOverlays)
        throw CLI::ValidationError("--behind", fl::format("takes at most {} overlays", kMostOverlays));
    if (options.demo || options.testing())
        throw CLI::ValidationError("--behind", "goes with neither --demo nor --test-backdrop");
    if (app.count("--key-prefix") == 0) options.keyPrefix = "glassd-behind.";
}

int run(int argc, char** argv) {
    CLI::App app("Glass that frosts and lenses the room behind Steam's panels.", "glassd");
    app.set_version_flag("--version", "glassd " FRAMELIGHT_VERSION);
    app.option_defaults()->take_last();  // Glass Shell appends the user's arguments to its own.
    Options options;
    addDrawingOptions(app, options);
    bool doctor = false;
    app.add_flag("--doctor", doctor, "Check SteamVR, the GPU, the camera and its calibration, and exit");
    addCameraOptions(app, options);
    addTestOptions(app, options);
    int tableFrames = 0;
    app.add_option("--bench-table", tableFrames,
                   "Time built-in scenes for N frames each (default 240), and exit")
        ->type_name("[N]")
        ->expected(0, 1)
        ->default_str("240")
        ->check(CLI::Range(1, 100'000).description(""));
    std::string selfTest;
    app.add_option("--selftest", selfTest, "Check the springs and ramps, and exit")
        ->check(CLI::IsMember({"phase"}));
    try {
        parseOptions(app, options, argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        fl::logError("{} (see glassd --help)", error.what());
        return fl::glassd::kExitBadArguments;
    }

    if (!selfTest.empty()) return fl::glassd::selfTestPhase() ? 0 : kExitFailed;
    if (tableFrames > 0) {
        fl::glassd::printBenchTable(tableFrames);
        return 0;
    }
    if (doctor) return fl::glassd::runDoctor(options) ? 0 : kExitFailed;
    return fl::glassd::runSession(options);
}

}  // namespace

int main(int argc, char** argv) {
    fl::reportCrashes("glassd");
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        return fl::glassd::reportFailure(error);
    }
}
