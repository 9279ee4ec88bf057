#include "lambdavr/frontend/serve.h"

#include "lambdavr/frontend/diagnostics/signals.h"
#include "lambdavr/frontend/frames/dump.h"
#include "lambdavr/frontend/sessions.h"

namespace fl::frontend {

void serve(Options options) {
    using Clock = std::chrono::steady_clock;
    catchSignals();
    options.serves = true;
    Sessions sessions(mountPlayableGame(options), options);
    DumpWriter dumps(options.home / "vr-dumps");

    const Clock::time_point start = Clock::now();
    const auto timeIsUp = [&] {
        const std::optional<double> seconds = options.diagnostics.exitAfterSeconds;
        return seconds && Clock::now() - start >= std::chrono::duration<double>(*seconds);
    };
    bool dumpWanted = false;
    for (uint64_t frame = 1; !stopSignalled() && !timeIsUp(); ++frame) {
        dumpWanted |= takeDumpSignal();
        const FrameContent content = sessions.step({.wantsReport = dumpWanted});
        if (content.quit) return;
        if (content.report && std::exchange(dumpWanted, false)) dumps.write({frame, content});
    }
    if (stopSignalled()) sessions.step({.isLast = true});
}

}  // namespace fl::frontend
