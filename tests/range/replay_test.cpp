// Plays course.txt, a recording of the whole of the built-in game, through lambdavr itself.
#include <gtest/gtest.h>

#include "base/image.h"
#include "base/math.h"
#include "base/parse.h"
#include "support/places.h"
#include "support/process.h"

namespace fl::range {
namespace {

constexpr int kEyeSize = 128;

// While the result is shown. The game ends by itself some seconds later.
constexpr int kFinishFrame = 3300;

Path testFolder() {
    return test::sourceFolder() / "tests/range";
}

std::string recording() {
    const Bytes file = readFile(testFolder() / "course.txt", SIZE_MAX);
    std::string presses;
    for (const std::string_view line : split(asText(file), '\n'))
        presses += fl::format("{},", splitOnce(line, '#').first);
    return presses;
}

struct Replay {
    // Draws and dumps only its last frame.
    explicit Replay(int frame, std::string_view homeName = "home") : home(test::outputFolder() / homeName) {
        std::vector<std::string> arguments{
            test::buildFolder() / "bin/lambdavr", "--headless", "--game", "range", "--home", home};
        for (const std::string& setting :
             {"diag_press=" + recording(), fl::format("eye_size={}", kEyeSize),
              fl::format("dump_frame={}", frame), fl::format("draw_from={}", frame),
              fl::format("exit_after={}", frame)}) {
            arguments.insert(arguments.end(), {"--diag", setting});
        }
        outcome = test::run(arguments);
        EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
        EXPECT_FALSE(outcome.says("warning") || outcome.says("error")) << outcome.output;
    }

    std::string state(const std::string& filter) const {
        return std::string(trim(test::run({"jq", "-r", filter, home / "vr-dumps/vr-state.json"}).output));
    }

    Path home;
    test::Outcome outcome;
};

TEST(Recording, ReachesTheFinishWithTheSameStateEveryTime) {
    const Replay first(kFinishFrame, "first");
    EXPECT_EQ(first.state(".map"), "yard");
    EXPECT_EQ(first.state(".player.weapon"), "models/v_pistol.mdl");
    EXPECT_EQ(first.state(R"([.entities[].classname] | index("trigger_finish"))"), "null");

    const std::string hash = first.state(".state_hash");
    EXPECT_EQ(hash.size(), 16);
    EXPECT_EQ(Replay(kFinishFrame, "second").state(".state_hash"), hash);
    EXPECT_NE(Replay(kFinishFrame - 1, "shorter").state(".state_hash"), hash);
}

TEST(Recording, EndsTheProgram) {
    const Replay replay(kFinishFrame + 1000);
    EXPECT_FALSE(replay.outcome.says("[vr-dump]")) << "it was still running";
}

}  // namespace
}  // namespace fl::range
