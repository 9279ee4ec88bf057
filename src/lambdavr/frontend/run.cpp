#include "lambdavr/frontend/run.h"

#include "core/base/log.h"
#include "lambdavr/frontend/diagnostics/signals.h"
#include "lambdavr/frontend/frames/frame_loop.h"
#include "lambdavr/frontend/session_thread.h"
#include "lambdavr/frontend/sessions.h"
#include "platform/openxr/openxr.h"

namespace fl::frontend {
namespace {

DisplaySettings displaySettingsOf(SettingsFile settings) {
    console::Cvars cvars;
    defineDisplaySettings(cvars);
    settings.applyTo(cvars);
    return displaySettingsIn(cvars);
}

audio::Output soundFor(const Display& display) {
    if (display.spatialisesSound()) return audio::Output::Stereo;
    return display.format().views == 2 ? audio::Output::Headset : audio::Output::Desktop;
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

// After a signal or a failure of the display, `lastStep` gets the input that saves the game.
void play(FrameLoop& loop, const gpu::Device& device, const Step& step,
          const std::function<void(const FrameInput&)>& lastStep) {
    const auto finish = [&] {
        lastStep({.isLast = true});
        // A runtime that is the first to meet a lost GPU reports a failure of its own.
        gpu::check(vkDeviceWaitIdle(device), "drawing");
    };
    try {
        loop.run(step);
        if (stopSignalled()) lastStep({.isLast = true});
    } catch (const xr::Lost& lost) {
        logInfo("[openxr] the runtime has gone ({})", lost.what());
        finish();
    } catch (const Error&) {
        finish();
        throw;
    }
}

}  // namespace

void run(Options options) {
    catchSignals();
    const DisplaySettings displaySettings = displaySettingsOf(SettingsFile(options.home / "settings.cfg"));

    std::unique_ptr<Display> display = tryHeadset(options.display, options.diagnostics, displaySettings);
    goldsrc::FileSystem files = [&] {
        try {
            return mountPlayableGame(options);
        } catch (const Error& error) {
            if (!display) throw;
            logError("{}", error.what());
            options = options.forGame(kBuiltInGame);
            options.notice = {"Half-Life cannot start yet", error.what()};
            return mountGame(options);
        }
    }();
    if (!display) display = tryWindow(options.display, options.diagnostics);

    options.attended = display != nullptr;
    if (options.attended) {
        options.diagnostics.drawFrom = 1;  // A live display must be given each frame that it asks for.
        options.sound = soundFor(*display);
    } else {
        if (options.display == DisplayChoice::Best && !options.join) askForOnePicture(options.diagnostics);
        display = openOffscreen(options.diagnostics);
    }

    FrameLoop loop(*display, displaySettings, options.diagnostics, options.home / "vr-dumps");
    const auto start = [&]() -> Step {
        const auto prepare = std::bind_front(&FrameLoop::prepare, &loop);
        return std::bind_front(&Sessions::step,
                               std::make_shared<Sessions>(std::move(files), options, prepare));
    };
    if (!options.attended) {
        const Step step = start();
        return play(loop, display->device(), step, step);
    }
    SessionThread game(start);
    play(
        loop, display->device(), [&](const FrameInput& tick) { return game.exchange(tick); },
        [&](const FrameInput& tick) { game.finishWith(tick); });
}

}  // namespace fl::frontend
