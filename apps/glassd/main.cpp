// glassd: glass that frosts and lenses the room behind Steam's panels.
#include <algorithm>
#include <cmath>

#include <CLI/CLI.hpp>

#include "base/error.h"
#include "base/log.h"
#include "shell/offline.h"
#include "shell/selftest.h"

namespace {

using fl::shell::Options;

constexpr int kFailed = 1;
constexpr int kBadArguments = 2;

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
    app.add_option("--out", options.out, "Write the layout and status here")->type_name("FILE");
    app.add_option("--key-prefix", options.keyPrefix, "The start of each overlay's key (default glassd.)")
        ->check([](const std::string& prefix) { return prefix.empty() ? "must not be empty" : ""; });
    addNumber(app, "--scale", options.stage.scale, 0.25, 1.5,
              "Texels per Steam pixel, 0.25 to 1.5 (default 0.75)");
    app.add_flag("--mono", options.stage.mono, "One picture for both eyes, whatever the spec asks");
    addNumber(app, "--room-depth", options.roomRadius, 0.5, 100,
              "Metres from the head to the room (default 2.2)");
    addNumber(app, "--fps", options.framesPerSecond, 1, 144,
              "The most frames a second, 1 to 144 (default 72)");
    addNumber(app, "--timeout", options.timeoutSeconds, 0, 1e9, "Stop after this many seconds");
}

void addTestOptions(CLI::App& app, Options& options) {
    app.option_defaults()->group("Pictures and timing");
    app.add_option("--test-backdrop", options.testBackdrop,
                   "Draw over room, room-hole, stripes or an equirectangular PNG, without SteamVR")
        ->type_name("ROOM");
    const auto moveHead = [&options](const std::array<float, 3>& offset) {
        options.testHead = {offset[0], offset[1], offset[2]};
        if (!(glm::length(options.testHead) < 100))
            throw CLI::ValidationError("--test-head", "must be within 100 m");
    };
    app.add_option_function<std::array<float, 3>>("--test-head", moveHead, "Move the eye, in metres")
        ->delimiter(',')
        ->type_name("X,Y,Z");
    app.add_flag("--once", options.once, "Draw one frame, write the dumps and exit");
    addNumber(app, "--warmup", options.warmupSeconds, 0, 1e6,
              "Seconds of motion before that frame (default 3)");
    addNumber(app, "--phase", options.stage.pinnedPhase, 0, 1,
              "Hold all glass this far materialized, 0 to 1");
    app.add_flag("--bench", options.bench,
                 "Draw at --fps until --timeout or Ctrl+C, then print the GPU time");

    CLI::Option* dump =
        app.add_option("--dump", options.dump, "Write each surface's texture to DIR/<name>.png");
    dump->type_name("DIR");
    app.add_flag("--dump-view", options.dumpView, "Also write what the wearer would see, DIR/<name>-view.png")
        ->needs(dump);
    app.add_option("--dump-room", options.dumpRoom, "Write the room map, and how well it is known")
        ->type_name("FILE");
    const auto chooseContent = [&options](const std::string& name) {
        using enum fl::shell::ViewContent;
        options.viewContent = name == "hero" ? Hero : name == "hero-art" ? HeroArt : None;
    };
    app.add_option_function<std::string>("--view-content", chooseContent, "A stand-in page for the view")
        ->check(CLI::IsMember({"none", "hero", "hero-art"}));
    app.add_option(
           "--debug-view", options.debugView,
           "Show 1 the backdrop, 2 the light, 3 the bezel, 4 map coordinates, 5 how well the room is known")
        ->type_name("N")
        ->check(CLI::Range(0, 5).description(""));
}

int run(int argc, char** argv) {
    CLI::App app("Glass that frosts and lenses the room behind Steam's panels.", "glassd");
    app.set_version_flag("--version", "glassd " FRAMELIGHT_VERSION);
    app.option_defaults()->take_last();  // Glass Shell appends the user's arguments to its own.
    Options options;
    addDrawingOptions(app, options);
    addTestOptions(app, options);
    std::string selfTest;
    app.add_option("--selftest", selfTest, "Check the springs and ramps, and exit")
        ->check(CLI::IsMember({"phase"}));
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        fl::logError("{} (see glassd --help)", error.what());
        return kBadArguments;
    }

    if (!selfTest.empty()) return fl::shell::selfTestPhase() ? 0 : kFailed;
    if (options.testBackdrop.empty()) {
        fl::fail("this glassd draws over a test backdrop only, not under SteamVR; add --test-backdrop room");
    }
    fl::shell::runOffline(options);
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        fl::logError("{}", error.what());
        return kFailed;
    }
}
