#include <csignal>
#include <optional>

#include <gtest/gtest.h>
#include <sys/stat.h>

#include "core/base/crash_report.h"
#include "core/base/error.h"
#include "core/base/image.h"
#include "core/base/log.h"
#include "core/base/log_history.h"
#include "core/base/math.h"
#include "core/base/replacement.h"
#include "support/places.h"

namespace fl {
namespace {

namespace fs = std::filesystem;

TEST(Text, CaseIsFoldedForAsciiOnly) {
    EXPECT_EQ(toLower("Maps/C1A0_É.BSP"), "maps/c1a0_É.bsp");
    EXPECT_TRUE(equalsIgnoringCase("Valve", "vALVE"));
    EXPECT_FALSE(equalsIgnoringCase("valve", "valves"));
}

TEST(Text, TrimsWhatEditorsAdd) {
    EXPECT_EQ(trim(withoutBom("\xEF\xBB\xBF\t key = 1 \r\n")), "key = 1");
    EXPECT_EQ(trim(" \r\n"), "");
}

TEST(Log, PassesNoEscapeSequenceOn) {
    logInfo("a\x1b[2J\tb");
    EXPECT_EQ(recentLogLines().back(), "a [2J\tb");
}

TEST(CrashDeathTest, AnOverflowedStackIsReported) {
    const auto overflow = [] {
        reportCrashes("test");
        for (;;) *static_cast<volatile char*>(__builtin_alloca(1024)) = 0;
    };
    EXPECT_DEATH(overflow(), "test .* has crashed \\(SIGSEGV\\)");
}

TEST(Replacement, TakesEffectOnlyOnceCommitted) {
    const Path file = test::outputFolder() / "settings";
    Replacement(file, asBytes("first")).commit();
    std::optional<Replacement> dropped(std::in_place, file, asBytes("second"));
    dropped.reset();
    EXPECT_EQ(asText(readFile(file, 16)), "first");
    EXPECT_EQ(entriesOf(test::outputFolder()).size(), 1);
}

TEST(Pose, InverseUndoesIt) {
    const Pose pose{glm::angleAxis(kPi / 2, Vec3(0, 1, 0)), Vec3(1, 2, 3)};
    EXPECT_LT(glm::distance(pose * Vec3(0, 0, -1), Vec3(0, 2, 3)), 1e-6f);
    EXPECT_LT(glm::distance((pose.inverse() * pose) * Vec3(4, 5, 6), Vec3(4, 5, 6)), 1e-5f);
}

TEST(Files, WritingReplacesALinkAndLeavesItsTarget) {
    const Path folder = test::outputFolder();
    writeFile(folder / "target", asBytes("kept"));
    fs::create_symlink(folder / "target", folder / "link");

    writeFile(folder / "link", asBytes("new"), Readers::OwnerOnly);

    EXPECT_EQ(asText(readFile(folder / "target", 16)), "kept");
    EXPECT_EQ(asText(readFile(folder / "link", 16)), "new");
    EXPECT_EQ(fs::status(folder / "link").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(Files, ReadingRefusesLargeFilesAndPipes) {
    const Path folder = test::outputFolder();
    writeFile(folder / "five", asBytes("12345"));
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);

    EXPECT_EQ(readFile(folder / "five", 5).size(), 5u);
    EXPECT_THROW(readFile(folder / "five", 4), Error);
    EXPECT_THROW(readFile(folder / "pipe", 4), Error);
    EXPECT_THROW(readFile(folder / "absent", 4), Error);
}

[[gnu::noinline]] void crashWithoutAWayBack() {
    static_cast<volatile uintptr_t*>(__builtin_frame_address(0))[1] = 8;  // The return address.
    std::raise(SIGSEGV);
    std::abort();
}

TEST(CrashReport, GoesAsFarAsAnOverwrittenStackAllows) {
    EXPECT_DEATH((reportCrashes("test", -1), crashWithoutAWayBack()),
                 "has crashed .SIGSEGV. in:\n.*libc.*base_test");
}

TEST(Png, KeepsEveryByteIncludingColourUnderZeroAlpha) {
    Image image(3, 2, {10, 20, 30, 0});
    image.at(2, 1) = {200, 100, 50, 128};
    const Path path = test::outputFolder() / "new folder/picture.png";
    writePng(path, image);

    const Image read = readPng(path);
    EXPECT_EQ(read.width, 3);
    EXPECT_EQ(read.pixels, image.pixels);
}

TEST(Png, OtherFilesAreRefused) {
    const Path path = test::outputFolder() / "text.png";
    writeFile(path, asBytes("not a picture"));
    EXPECT_THROW(readPng(path), Error);
}

}  // namespace
}  // namespace fl
