// For LAMBDAVR_GAME_LAUNCHER:
//
//   game_launcher without-seccomp PROGRAM   runs the game as a kernel would that has no seccomp
//   game_launcher forge PROGRAM             stands in for the game, and sends all that a library could forge
#include <seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "lambdavr/frontend/storage/store.h"
#include "lambdavr/link/messages/channel.h"
#include "lambdavr/link/messages/encoding.h"
#include "lambdavr/link/messages/frame_encoder.h"
#include "lambdavr/link/saves/save_file.h"

namespace {

using namespace fl;

int runWithoutSeccomp(char** program) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    const scmp_arg_cmp setsFilter{0, SCMP_CMP_EQ, PR_SET_SECCOMP, 0};
    seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(seccomp), 0, nullptr);
    seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 1, &setsFilter);
    if (seccomp_load(filter) == 0) ::execv(program[0], program);
    return 1;
}

// Each claims to answer an order, under every id that the front end could have used.
link::GameFrame forgeries(const link::Start& start) {
    using enum link::Request::Kind;
    const Bytes other =
        saves::encodeGame(saves::Store(Path(start.sources.home) / "range/saves").read("other"));
    link::GameFrame frame{.scene = std::make_shared<scene::Scene>(), .playing = true, .canSave = true};
    for (uint32_t order = 0; order < 8; ++order) {
        for (const char* name : {"mine", "MINE.sav", "quick", "../../settings.cfg"})
            frame.requests.push_back({Save, name, order, other});
        frame.requests.push_back({KeepWeaponProfiles, "forged", order});
    }
    return frame;
}

int forge() {
    link::Channel channel(Descriptor{link::kMessageSocket}, Descriptor{link::kMessageMemory});
    const link::GameFrame frame = forgeries(link::decodeStart(channel.receive()->bytes));
    channel.sendText(link::MessageKind::Starting, {});
    const link::Ready ready{
        {{"volume", "0", true}, {"vr_comfort_mask", "0.5", true}, {"a\nquit", "1", true}}};
    channel.send(link::MessageKind::Ready, link::encode(ready));
    link::FrameEncoder encoder;
    while (channel.receive()) channel.send(link::MessageKind::Frame, encoder.encode(frame));
    return 0;
}

}  // namespace

int main(int /*count*/, char** arguments) try {
    return std::string_view(arguments[1]) == "forge" ? forge() : runWithoutSeccomp(arguments + 2);
} catch (const std::exception&) {
    return 1;
}
