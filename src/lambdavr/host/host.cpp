#include "lambdavr/host/host.h"

#include <cstdlib>

#include "core/base/log.h"
#include "core/base/process.h"
#include "goldsrc/files/steam.h"
#include "lambdavr/frontend/diagnostics/signals.h"
#include "lambdavr/frontend/frames/frame_loop.h"
#include "lambdavr/host/game.h"
#include "lambdavr/host/game_thread.h"
#include "platform/openxr/openxr.h"

namespace fl::frontend {
namespace {

constexpr std::string_view kBuiltInGame = "range";

goldsrc::FileSystem mountBuiltInGame(const Options& options) {
    return {builtInData(), options.home, kBuiltInGame};
}

// Throws with the cure, if the game could not start.
void checkPlayable(const goldsrc::FileSystem& files) {
    files.serverLibrary();
}

DisplaySettings displaySettingsOf(SettingsFile settings) {
    console::Cvars cvars;
    defineDisplaySettings(cvars);
    settings.applyTo(cvars);
    return displaySettingsIn(cvars);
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

Step stepsOf(const std::shared_ptr<Game>& game, FrameLoop& loop) {
    return [game, &loop](const FrameInput& tick) {
        if (tick.displayLost) {
            game->rescue();
            return FrameContent{};
        }
        FrameContent frame = game->step(tick);
        try {
            loop.prepare(*frame.scene);
        } catch (const Error&) {
            game->rescue();  // The game's thread ends here, and will take no last tick.
            throw;
        }
        return frame;
    };
}

// If the display fails, `lastStep` gets the tick that saves the game.
std::string play(FrameLoop& loop, const gpu::Device& device, const Step& step,
                 const std::function<void(const FrameInput&)>& lastStep) {
    const auto finish = [&] {
        lastStep({.displayLost = true});
        // A runtime that is the first to meet a lost GPU reports a failure of its own.
        gpu::check(vkDeviceWaitIdle(device), "drawing");
    };
    try {
        return loop.run(step);
    } catch (const xr::Lost& lost) {
        logInfo("[openxr] the runtime has gone ({})", lost.what());
        finish();
        return {};
    } catch (const Error&) {
        finish();
        throw;
    }
}

}  // namespace

Path defaultHome() {
    const Path data = pathFromEnvironment("XDG_DATA_HOME");
    return (data.is_absolute() ? data : pathFromEnvironment("HOME") / ".local/share") / "lambdavr";
}

Path defaultData() {
    return goldsrc::findSteamHalfLife(pathFromEnvironment("HOME")).value_or("");
}

Path builtInData() {
    return programFolder().parent_path() / "share/framelight";
}

goldsrc::FileSystem mountGame(const Options& options) {
    if (equalsIgnoringCase(options.game, kBuiltInGame) || (options.game.empty() && options.data.empty()))
        return mountBuiltInGame(options);
    if (options.data.empty()) {
        fail(
            "Half-Life is in none of Steam's libraries: install it there, or name the folder that holds {}/ "
            "with --data",
            options.game);
    }
    return {options.data, options.home, options.game.empty() ? "valve" : options.game};
}

std::string run(Options options) {
    catchSignals();
    const SettingsFile settings(options.home / "settings.cfg");
    const DisplaySettings displaySettings = displaySettingsOf(settings);

    std::unique_ptr<Display> display = tryHeadset(options.display, options.diagnostics, displaySettings);
    const goldsrc::FileSystem files = [&] {
        try {
            goldsrc::FileSystem wanted = mountGame(options);
            checkPlayable(wanted);
            return wanted;
        } catch (const Error& error) {
            if (!display) throw;
            logError("{}", options.advice = error.what());  // A wearer sees no terminal.
            options.map = options.diagnostics.map = options.diagnostics.save = "";
            options.commands.clear();
            return mountBuiltInGame(options);
        }
    }();
    if (!display) display = tryWindow(options.display, options.diagnostics);

    options.attended = display != nullptr;
    if (options.attended) {
        options.diagnostics.drawFrom = 1;  // A live display must be given each frame that it asks for.
        options.sound = display->format().views == 2 ? audio::Output::Headset : audio::Output::Desktop;
    } else {
        if (options.display == DisplayChoice::Best) askForOnePicture(options.diagnostics);
        display = openOffscreen(options.diagnostics);
    }

    FrameLoop loop(*display, displaySettings, options.diagnostics, options.home / "vr-dumps");
    const auto start = [&] { return stepsOf(std::make_shared<Game>(files, options, settings), loop); };
    if (!options.attended) {
        const Step step = start();
        return play(loop, display->device(), step, step);
    }
    GameThread game(start);
    return play(
        loop, display->device(), [&](const FrameInput& tick) { return game.exchange(tick); },
        [&](const FrameInput& tick) { game.finishWith(tick); });
}

}  // namespace fl::frontend
