// glassd as a program: options, files, messages and exit codes.
#include <csignal>

#include <gtest/gtest.h>
#include <unistd.h>

#include "core/base/text.h"
#include "dump.h"
#include "supervised.h"
#include "support/places.h"

namespace fl::test {
namespace {

using std::filesystem::perms;

Outcome demo(Arguments arguments) {
    arguments.insert(arguments.begin(), {"--demo", "--test-backdrop", "room", "--scale", "0.25"});
    return glassd(arguments);
}

void expectOneLine(const Outcome& outcome, int exitCode, std::string_view words) {
    EXPECT_EQ(outcome.exitCode, exitCode) << outcome.output;
    EXPECT_TRUE(outcome.says(words)) << outcome.output;
    EXPECT_EQ(outcome.output.find('\n'), outcome.output.size() - 1) << outcome.output;
}

TEST(Command, TheDemoWritesPrivatePicturesAndSaysWhere) {
    const Path folder = outputFolder() / "new";
    const Outcome outcome =
        glassd({"--demo", "--test-backdrop", "room", "--once", "--dump", folder, "--dump-view", "--dump-room",
                folder / "room.png", "--out", folder / "out.json"});
    ASSERT_EQ(outcome.exitCode, 0) << outcome.output;
    EXPECT_EQ(std::filesystem::status(folder).permissions(), perms::owner_all);
    for (const char* name : {"main.png", "main-view.png", "room.png", "room-known.png"}) {
        EXPECT_TRUE(outcome.says((folder / name).string())) << name;
        EXPECT_EQ(std::filesystem::status(folder / name).permissions(),
                  perms::owner_read | perms::owner_write);
    }
    const Image texture = readPng(folder / "main.png");
    EXPECT_EQ(IVec2(texture.width, texture.height), IVec2(1440, 1632));
    EXPECT_GT(
        difference(cropped(texture, {{200, 100}, {99, 99}}), cropped(texture, {{600, 300}, {99, 99}})).mean,
        5);
    EXPECT_NE(asText(readFile(folder / "out.json", 4096)).find(R"("key":"glassd.main")"), std::string::npos);
}

TEST(Command, DumpsAreNeverWrittenThroughALink) {
    const Path folder = outputFolder();
    writeFile(folder / "real/precious", asBytes("kept"));
    std::filesystem::create_directory_symlink("real", folder / "link");
    expectOneLine(demo({"--once", "--dump", folder / "link/"}), 1, "is a link");

    std::filesystem::create_symlink("precious", folder / "real/main.png");
    EXPECT_EQ(demo({"--once", "--dump", folder / "real"}).exitCode, 0);
    EXPECT_EQ(asText(readFile(folder / "real/precious", 16)), "kept");
}

TEST(Command, DumpsAreNeverWrittenIntoSomebodyElsesFolder) {
    const Path shared = outputFolder();
    std::filesystem::permissions(shared, perms::all | perms::sticky_bit);
    std::filesystem::create_directory(shared / "theirs");
    if (::chown((shared / "theirs").c_str(), ::geteuid() + 1, -1) != 0)
        GTEST_SKIP() << "only root can give a folder away";
    expectOneLine(demo({"--once", "--dump", shared / "theirs"}), 1, "somebody else's");
    expectOneLine(demo({"--once", "--dump", shared / "theirs/dump"}), 1, "somebody else's");
    EXPECT_TRUE(std::filesystem::is_empty(shared / "theirs"));
}

constexpr uint32_t kGreenFragment[] =
#include "green.frag.inc"
    ;

TEST(Command, AShaderFromAFolderReplacesTheBuiltInOne) {
    const Path folder = outputFolder();
    ::unsetenv("FRAMELIGHT_VALIDATE");  // The shader ignores its inputs.
    writeFile(folder / "face.frag.spv", std::as_bytes(std::span(kGreenFragment)));
    ASSERT_EQ(demo({"--once", "--shaders", folder, "--dump", folder}).exitCode, 0);
    ::setenv("FRAMELIGHT_VALIDATE", "1", 1);
    EXPECT_EQ(readPng(folder / "main.png").at(240, 100), (Rgba8{0, 255, 0, 255}));

    writeFile(folder / "face.frag.spv", asBytes("#version 450\nvoid main(){}\n\n"));
    expectOneLine(demo({"--once", "--shaders", folder}), 1, "is not SPIR-V");
    const std::span firstHalf(kGreenFragment, std::size(kGreenFragment) / 2);
    writeFile(folder / "face.frag.spv", std::as_bytes(firstHalf));
    expectOneLine(demo({"--once", "--shaders", folder}), 1, "is cut short");
}

using CommandUnderSteamVr = Supervised;

TEST_F(CommandUnderSteamVr, AShaderFromAFolderReplacesOneOfTheRooms) {
    steam.world()->gpu = FakeGpu::Works;
    writeFile(folder / "compose.frag.spv", std::as_bytes(std::span(kGreenFragment)));
    std::vector<std::string> variables = environment();
    variables.emplace_back("FRAMELIGHT_VALIDATE");
    send(window());
    const Outcome outcome =
        run(command({"--once", "--warmup", "0", "--shaders", folder, "--dump-room", folder / "room.png"}),
            variables);
    ASSERT_EQ(outcome.exitCode, 0) << outcome.output;
    EXPECT_EQ(readPng(folder / "room.png").at(500, 200), (Rgba8{0, 255, 0, 255}));
}

TEST(Command, ASurfacesNameCannotLeaveTheDumpFolder) {
    const Path folder = outputFolder();
    writeFile(folder / "spec.json", asBytes(R"({"surfaces": [{"name": "../up", "texW": 64, "texH": 64}]})"));
    EXPECT_EQ(Dump(folder / "dump", folder / "spec.json", "stripes").picture(".._up").width, 48);
}

TEST(Command, BadArgumentsExitWith2) {
    expectOneLine(glassd({"--sparkle"}), 2, "--sparkle");
    expectOneLine(glassd({"--scale", "big"}), 2, "--scale");
    expectOneLine(glassd({"--phase", "nan"}), 2, "--phase");
    expectOneLine(glassd({"--test-head", "1,2"}), 2, "--test-head");
    expectOneLine(glassd({"--debug-view", "6"}), 2, "--debug-view");
    expectOneLine(glassd({"--key-prefix", ""}), 2, "--key-prefix");
    expectOneLine(glassd({"--zone", "1,2,-3"}), 2, "--zone");
    expectOneLine(glassd({"--dash", "ajar"}), 2, "--dash");
    expectOneLine(glassd({"--dump-view"}), 2, "--dump");
    expectOneLine(glassd({"--behind", ""}), 2, "--behind");
    expectOneLine(glassd({"--behind", "a", "--test-backdrop", "room"}), 2, "--behind");
}

TEST(Command, OptionsComeFromAFileTooAndTheCommandLineWins) {
    const Path folder = outputFolder();
    const auto with = [&](std::string_view text, Arguments arguments = {}) {
        writeFile(folder / "framelight/glassd.conf", asBytes(text));
        arguments.insert(arguments.begin(),
                         {buildFolder() / "bin/glassd", "--demo", "--test-backdrop", "room", "--once"});
        return run(arguments, {"XDG_CONFIG_HOME=" + folder.string()});
    };
    const std::string saved =
        fl::format("\xEF\xBB\xBF# It's mine\r\n\t--scale 0.25  # Coarse\r\n\r\n--dump \"{}/my pictures\"",
                   folder.string());
    ASSERT_EQ(with(saved).exitCode, 0);
    EXPECT_EQ(readPng(folder / "my pictures/main.png").width, 480);
    ASSERT_EQ(with(saved, {"--scale", "0.3"}).exitCode, 0);
    EXPECT_EQ(readPng(folder / "my pictures/main.png").width, 576);
    EXPECT_EQ(with("", {"--scale", "0.25"}).exitCode, 0);

    for (const char* wrong : {"--sparkle", "scale = 1", "--scale big", "--behind a", "\xFF\xFE-"})
        expectOneLine(with(wrong), 2, "glassd.conf");
}

TEST(Command, WhatIsMissingIsNamed) {
    const Path folder = outputFolder();
    expectOneLine(demo({"--once", "--shaders", folder}), 1, "shade.frag.spv");
    expectOneLine(glassd({"--demo", "--once", "--test-backdrop", "attic"}), 1, "room-hole");
    expectOneLine(glassd({"--spec", folder / "none.json", "--once", "--test-backdrop", "room"}), 1,
                  "none.json");
    writePng(folder / "square.png", Image(8, 8));
    expectOneLine(glassd({"--demo", "--once", "--test-backdrop", folder / "square.png"}), 1, "twice as wide");
}

TEST(Command, AGiantBackdropIsRefusedBeforeItIsUnpacked) {
    // A header of 16384 by 8192 with no pixels behind it, so only the header can give this answer.
    using namespace std::string_view_literals;
    const Path file = outputFolder() / "giant.png";
    writeFile(
        file,
        asBytes(
            "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\0\0\0\x20\0\x08\x06\0\0\0\x22\x7e\x5c\x61\0\0\0\0IDAT"sv));
    expectOneLine(glassd({"--demo", "--once", "--test-backdrop", file}), 1, "over the limit of 8192 a side");
}

TEST(Command, PathsMayHaveSpacesAndAccents) {
    const Path folder = outputFolder() / "salle à manger";
    writeFile(folder / "ma scène.json",
              asBytes(R"({"surfaces": [{"name": "main", "texW": 64, "texH": 64}]})"));
    writePng(folder / "pièce vide.png", Image(8, 4, {90, 90, 90, 255}));
    const Dump dump(folder / "vues d'été", folder / "ma scène.json", folder / "pièce vide.png",
                    {"--out", folder / "l'état.json"});
    EXPECT_EQ(dump.picture().at(24, 24).a, 255);
    EXPECT_TRUE(std::filesystem::exists(folder / "l'état.json"));
}

TEST(Command, HelpVersionAndSelfTestNeedNoGpu) {
    const auto withoutGpu = [](Arguments arguments) {
        arguments.insert(arguments.begin(), buildFolder() / "bin/glassd");
        const Outcome outcome = run(arguments, {"VK_LOADER_DRIVERS_SELECT=none"});
        EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
        return outcome;
    };
    EXPECT_TRUE(withoutGpu({"--help"}).says("--test-backdrop"));
    EXPECT_TRUE(withoutGpu({"--version"}).output.starts_with("glassd 0."));
    EXPECT_TRUE(withoutGpu({"--selftest", "phase"}).says("PASS"));
}

TEST(Command, BenchKeepsToItsRateAndTimeOut) {
    const Outcome outcome = demo({"--bench", "--fps", "4", "--timeout", "1"});
    ASSERT_EQ(outcome.exitCode, 0) << outcome.output;
    ASSERT_TRUE(outcome.says(" frames, gpu median ")) << outcome.output;
    const int frames = std::stoi(outcome.output.substr(outcome.output.find("bench: ") + 7));
    EXPECT_GE(frames, 1);
    EXPECT_LE(frames, 4);
}

TEST(Command, ASignalEndsTheBenchCleanly) {
    Process process(
        {buildFolder() / "bin/glassd", "--demo", "--test-backdrop", "room", "--scale", "0.25", "--bench"});
    ASSERT_TRUE(process.waitForOutput("timing on"));
    process.signal(SIGTERM);
    const Outcome outcome = process.wait();
    EXPECT_EQ(outcome.exitCode, 0);
    EXPECT_TRUE(outcome.says("bench: "));
}

TEST(Command, TheProgramNeedsOnlyGlibc) {
    const Outcome loaded = run({buildFolder() / "bin/glassd"}, {"LD_TRACE_LOADED_OBJECTS=1"});
    ASSERT_TRUE(loaded.says("libc.so"));
    for (size_t at = loaded.output.find("\tlib"); at != std::string::npos;
         at = loaded.output.find("\tlib", at + 1)) {
        const std::string_view name = std::string_view(loaded.output).substr(at + 1);
        EXPECT_TRUE(name.starts_with("libc.so") || name.starts_with("libm.so")) << name;
    }
}

TEST(Command, EveryExampleSceneHasAllItsGlass) {
    const Path folder = outputFolder();
    for (const auto& entry :
         std::filesystem::directory_iterator(sourceFolder() / "tests/glassd/program/scenes")) {
        const Dump dump(folder / entry.path().stem(), entry.path(), "room", {"--scale", "0.25"});
        const Image image = dump.picture();
        const std::vector<glass::RoundRect> outlines = outlinesOf(dump.pieces());
        EXPECT_GE(outlines.size(), 4u) << entry.path();
        for (const glass::RoundRect& outline : outlines) {
            const IVec2 centre(outline.centre());
            EXPECT_GT(image.at(centre.x, centre.y).a, 50) << entry.path();
        }
    }
}

}  // namespace
}  // namespace fl::test
