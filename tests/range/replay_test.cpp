// Plays course.txt, a recording of the built-in game, through lambdavr itself.
#include <gtest/gtest.h>

#include "core/base/image.h"
#include "core/base/math.h"
#include "core/base/parse.h"
#include "libraries.h"
#include "support/places.h"
#include "support/process.h"

namespace fl::range {
namespace {

constexpr int kEyeSize = 128;

constexpr int kArrivalFrame = 3300;  // In the works.
constexpr int kLastFrame = 4700;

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
    explicit Replay(int frame, std::string_view homeName = "home", const Path& data = {})
        : home(test::outputFolder() / homeName) {
        std::vector<std::string> arguments{
            test::buildFolder() / "bin/lambdavr", "--headless", "--game", "range", "--home", home};
        if (!data.empty()) arguments.insert(arguments.end(), {"--data", data});
        for (const std::string& setting :
             {"diag_press=" + recording(), fl::format("eye_size={}", kEyeSize),
              fl::format("dump_frame={}", frame), fl::format("draw_from={}", frame),
              fl::format("exit_after={}", frame)}) {
            arguments.insert(arguments.end(), {"--diag", setting});
        }
        arguments.insert(arguments.end(), {"+vr_msaa", "1"});  // The default depends on the CPU.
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

// Rasterisers differ in their edges and their choice of mip level, so this compares blocks of pixels.
// Returns the share of blocks that differ.
float difference(const Image& a, int eyeOfA, const Image& b, int eyeOfB) {
    constexpr int kBlock = 4;
    constexpr float kTolerance = 8;
    const auto mean = [](const Image& image, int left, int top) {
        Vec3 sum(0);
        for (int pixel = 0; pixel < kBlock * kBlock; ++pixel) {
            const Rgba8 colour = image.at(left + pixel % kBlock, top + pixel / kBlock);
            sum += Vec3(colour.r, colour.g, colour.b);
        }
        return sum / float{kBlock * kBlock};
    };
    int differing = 0;
    for (int y = 0; y < kEyeSize; y += kBlock) {
        for (int x = 0; x < kEyeSize; x += kBlock) {
            const Vec3 error =
                glm::abs(mean(a, eyeOfA * kEyeSize + x, y) - mean(b, eyeOfB * kEyeSize + x, y));
            differing += glm::any(glm::greaterThan(error, Vec3(kTolerance)));
        }
    }
    return static_cast<float>(differing * kBlock * kBlock) / (kEyeSize * kEyeSize);
}

// scripts/test-arm64 compares the hash that this leaves with the other CPU's.
TEST(Recording, ReachesTheFirstFightWithTheSameStateEveryTime) {
    const Replay first(kLastFrame, "first");
    EXPECT_EQ(first.state(".map"), "works");
    EXPECT_EQ(first.state(".player.weapon"), "models/v_scattergun.mdl");
    EXPECT_EQ(first.state(".player.health < 100"), "true");

    const std::string hash = first.state(".state_hash");
    EXPECT_EQ(hash.size(), 16);
    EXPECT_EQ(Replay(kLastFrame, "second").state(".state_hash"), hash);
    EXPECT_NE(Replay(kLastFrame - 1, "shorter").state(".state_hash"), hash);
    writeFile(test::buildFolder() / "tests/state-hash.txt", asBytes(hash + "\n"));
}

TEST(Recording, SignsFollowTheBindings) {
    const auto startWith = [](std::string_view homeName, std::string_view settings) {
        writeFile(test::outputFolder() / homeName / "settings.cfg", asBytes(settings));
        return readPng(Replay(1, homeName).home / "vr-dumps/vr-stereo.png");
    };
    const Image usual = startWith("usual", "");
    EXPECT_EQ(difference(usual, 0, startWith("unnamed", "vr_bind_laser frame:none"), 0), 0);
    EXPECT_GT(difference(usual, 0, startWith("named", "vr_bind_turn_right frame:none"), 0), 0);
}

// The endings of the server's and the client's library. An empty one is this CPU's.
using Kinds = std::pair<std::string, std::string>;

class I386Recording : public testing::TestWithParam<Kinds> {};

INSTANTIATE_TEST_SUITE_P(Libraries, I386Recording,
                         testing::Values(Kinds{"so", "so"}, Kinds{"dll", "dll"}, Kinds{"", "dll"},
                                         Kinds{"dll", ""}),
                         [](const auto& kinds) {
                             return "server_" + kinds.param.first + "_client_" + kinds.param.second;
                         });

TEST_P(I386Recording, ReachesTheWorksAndLooksTheSame) {
    FL_SKIP_WITHOUT_I386_RANGE();
    const auto& [server, client] = GetParam();
    const Path data = rangeWith(server, client);
    const Replay replay(kArrivalFrame, "i386", data);
    EXPECT_EQ(replay.state(".map"), "works");

    const Image seen = readPng(replay.home / "vr-dumps/vr-stereo.png");
    const Image native = readPng(Replay(kArrivalFrame, "native").home / "vr-dumps/vr-stereo.png");
    EXPECT_LT(difference(seen, 0, native, 0), 0.01f);
}

struct View {
    const char* name;
    int frame;
};

class Golden : public testing::TestWithParam<View> {};

INSTANTIATE_TEST_SUITE_P(Course, Golden,
                         testing::Values(View{"atrium", 190}, View{"tram", 1000}, View{"basin", 2250},
                                         View{"targets", 2791}, View{"store", 4190}),
                         [](const auto& view) { return view.param.name; });

TEST_P(Golden, MatchesInBothEyes) {
    constexpr float kMostDifference = 0.01f;
    const Path seenPath = Replay(GetParam().frame).home / "vr-dumps/vr-stereo.png";
    const Path goldenPath = testFolder() / fl::format("golden/{}.png", GetParam().name);
    SCOPED_TRACE(fl::format("If the change is meant: cp {} {}", seenPath.string(), goldenPath.string()));
    const Image seen = readPng(seenPath);
    const Image golden = readPng(goldenPath);
    ASSERT_EQ(IVec2(seen.width, seen.height), IVec2(golden.width, golden.height));
    for (const int eye : {0, 1}) {
        EXPECT_LT(difference(seen, eye, golden, eye), kMostDifference) << "eye " << eye;
        EXPECT_GT(difference(seen, eye, golden, 1 - eye), 20 * kMostDifference)
            << "the eyes cannot be told apart";
    }
}

}  // namespace
}  // namespace fl::range
