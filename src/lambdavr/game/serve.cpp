#include "lambdavr/game/serve.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <sys/prctl.h>
#include <unistd.h>

#include "core/base/crash_report.h"
#include "core/base/error.h"
#include "core/base/log_history.h"
#include "goldsrc/files/encoding.h"
#include "lambdavr/game/confinement/confinement.h"
#include "lambdavr/game/libraries/crash.h"
#include "lambdavr/game/simulation.h"
#include "lambdavr/link/messages/channel.h"
#include "lambdavr/link/messages/encoding.h"
#include "lambdavr/link/messages/frame_encoder.h"

namespace fl::game {
namespace {

using link::MessageKind;

// Without running a library's destructors, which have nothing to write and may well crash.
[[noreturn]] void end() {
    ::_exit(0);
}

ByteSpan nextMessage(const link::Channel& channel) {
    const std::optional<link::Message> message = channel.receive();
    if (!message) end();
    return message->bytes;
}

void serve(link::Channel& channel) {
    const link::Start start = link::decodeStart(nextMessage(channel));
    const goldsrc::FileSystem files = [&] {
        const LogMute mute;  // The front end has mounted the same.
        return goldsrc::FileSystem(start.sources);
    }();
    goldsrc::loadDecoders(files.language());
    if (const auto cause = confineProcess(link::kFileSocket); cause && !start.mayRunUnconfined)
        return channel.sendText(MessageKind::Unconfined, *cause);
    channel.sendText(MessageKind::Starting, {});

    // It is never destroyed: see `end`.
    Simulation& simulation =
        *new Simulation(files, start,
                        {[&](link::Activity activity) { channel.setActivity(activity); },
                         [&](const std::string& model) { channel.sendText(MessageKind::Loading, model); }});
    channel.send(MessageKind::Ready, link::encode(simulation.ready()));
    link::FrameEncoder encoder;
    while (true) {
        const link::GameFrame frame = simulation.step(link::decodeTick(nextMessage(channel)));
        channel.send(MessageKind::Frame, encoder.encode(frame));
    }
}

}  // namespace

void serveFrontEnd() {
    // If the front end has gone already, the channel says so. It also decides what a signal to both means.
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGUSR1}) std::signal(signal, SIG_IGN);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    reportCrashes("lambdavr-game");
    reportExitAndHang();

    link::Channel channel(Descriptor{link::kMessageSocket}, Descriptor{link::kMessageMemory});
    try {
        serve(channel);
    } catch (const Error& error) {
        channel.sendText(MessageKind::Failure, error.what());
    } catch (const libraries::Crash& crash) {
        logError("{}", crash.what());
        std::abort();  // The front end takes it as it does a native library's crash.
    }
    end();
}

}  // namespace fl::game
