#include "host/host.h"

#include <cstdlib>

#include "base/log.h"
#include "goldsrc/steam.h"
#include "host/frame_loop.h"
#include "host/game.h"
#include "host/signals.h"
#include "xr/openxr.h"

namespace fl::host {
namespace {

constexpr std::string_view kBuiltInGame = "range";

Path folderFromEnvironment(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? value : "";
}

goldsrc::FileSystem mountGame(const Options& options) {
    const std::string_view game = options.game.empty() ? "valve" : std::string_view(options.game);
    if (!options.data.empty()) return {options.data, options.home, game};

    const bool builtIn = equalsIgnoringCase(game, kBuiltInGame);
    if (const auto steam =
            builtIn ? std::nullopt : goldsrc::findSteamHalfLife(folderFromEnvironment("HOME"))) {
        return {*steam, options.home, game};
    }
    if (!builtIn && !options.game.empty()) {
        fail("Half-Life is in none of Steam's libraries; name the folder that holds {}/ with --data", game);
    }
    return {programFolder().parent_path() / "share/framelight", options.home, kBuiltInGame};
}

// Null, after saying why, if there is no such display.
std::unique_ptr<Display> tryToOpen(decltype(openWindow) open, std::string_view name,
                                   const Diagnostics& diagnostics) {
    try {
        return open(diagnostics);
    } catch (const Error& error) {
        logInfo("No {} ({})", name, error.what());
        return nullptr;
    }
}

// Null if the game is to run off screen.
std::unique_ptr<Display> openLiveDisplay(const Options& options) {
    if (options.display == DisplayChoice::Headless) return nullptr;
    if (options.display == DisplayChoice::Flat) return openWindow(options.diagnostics);

    ::setenv("XR_LOADER_DEBUG", "none", 0);  // Or the loader takes six lines to say that there is no runtime.
    std::unique_ptr<Display> display = tryToOpen(openHeadset, "headset", options.diagnostics);
    return display ? std::move(display) : tryToOpen(openWindow, "window", options.diagnostics);
}

// With nowhere to play, the most that we can do is show what the wearer would see.
void askForOnePicture(Diagnostics& diagnostics) {
    constexpr uint64_t kSettledFrame = 3;
    diagnostics.eyeSize = diagnostics.eyeSize.value_or(1080);
    diagnostics.dumpFrame =
        diagnostics.dumpFrame.value_or(diagnostics.exitAfterFrames.value_or(kSettledFrame));
    if (!diagnostics.exitAfterSeconds && !diagnostics.exitAfterFrames)
        diagnostics.exitAfterFrames = diagnostics.dumpFrame;
    logInfo("Drawing a stereo picture off screen");
}

}  // namespace

Path defaultHome() {
    const Path data = folderFromEnvironment("XDG_DATA_HOME");
    return (data.is_absolute() ? data : folderFromEnvironment("HOME") / ".local/share") / "lambdavr";
}

void run(Options options) {
    catchSignals();
    const goldsrc::FileSystem files = mountGame(options);

    std::unique_ptr<Display> display = openLiveDisplay(options);
    const bool inStep = display == nullptr;
    if (inStep) {
        if (options.display == DisplayChoice::Best) askForOnePicture(options.diagnostics);
        display = openOffscreen(options.diagnostics);
    } else {
        options.diagnostics.drawFrom = 1;  // A live display must be given each frame that it asks for.
        options.sound = display->format().views == 2 ? audio::Output::Headset : audio::Output::Desktop;
    }

    FrameLoop loop(*display, options.diagnostics, options.home / "vr-dumps");
    const auto startGame = [&]() -> Step {
        return [&loop, game = std::make_shared<Game>(files, options)](const Tick& tick) {
            GameFrame frame = game->step(tick);
            loop.prepare(*frame.scene);
            return frame;
        };
    };
    if (inStep) return loop.run(startGame());

    GameThread game(startGame);
    try {
        loop.run([&](const Tick& tick) { return game.exchange(tick); });
    } catch (const xr::Lost& lost) {
        logInfo("[openxr] the runtime has gone ({})", lost.what());
    }
}

}  // namespace fl::host
