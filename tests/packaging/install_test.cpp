// install.sh, in a home of the test's own.
#include <algorithm>
#include <fstream>
#include <iterator>

#include <gtest/gtest.h>

#include "core/base/text.h"
#include "support/places.h"
#include "support/process.h"

namespace fl::test {
namespace {

std::string textOf(const Path& file) {
    return std::string(asText(readFile(file, SIZE_MAX)));
}

class Installer : public testing::Test {
protected:
    Installer() {
        EXPECT_EQ(run({"cmake", "--install", buildFolder(), "--prefix", unpacked}).exitCode, 0);
        copy(sourceFolder() / "packaging/install.sh", unpacked);
    }

    Outcome asUser(const std::vector<std::string>& words) const {
        return run(words, {"HOME=" + home.string(), "XDG_DATA_HOME", "VR_OVERRIDE=/nonexistent",
                           "PATH=" + outputFolder().string() + ":/usr/bin:/bin"});
    }

    Outcome install(std::vector<std::string> words = {}) const {
        words.insert(words.begin(), unpacked / "install.sh");
        Outcome outcome = asUser(words);
        EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
        return outcome;
    }

    Path unpacked = outputFolder() / "un packed";
    Path home = outputFolder() / "José's $home";
    Path glassd = home / ".local/share/glass-shell/native/glassd/glassd";
};

TEST_F(Installer, LambdavrRunsFromItsLinkAndItsSavesOutliveIt) {
    const Path steam = outputFolder() / "steamos-add-to-steam";
    writeFile(steam, asBytes("#!/bin/sh\necho \"shortcut to $1\"\n"));
    permissions(steam, std::filesystem::perms::owner_all);
    const Path entry = home / ".local/share/applications/lambdavr.desktop";
    EXPECT_TRUE(install().says("shortcut to " + entry.string()));
    EXPECT_FALSE(install().says("shortcut to"));
    EXPECT_TRUE(textOf(entry).find("José's \\\\$home/.local/opt/framelight/bin/lambdavr\"\n") !=
                std::string::npos);

    remove_all(unpacked);
    const Outcome played =
        asUser({home / ".local/bin/lambdavr", "--headless", "--diag=eye_size=16", "+save", "mine", "+quit"});
    EXPECT_EQ(played.exitCode, 0) << played.output;

    EXPECT_EQ(asUser({home / ".local/opt/framelight/install.sh", "--uninstall"}).exitCode, 0);
    EXPECT_FALSE(exists(entry) || exists(home / ".local/opt/framelight") ||
                 is_symlink(home / ".local/bin/lambdavr"));
    EXPECT_TRUE(exists(home / ".local/share/lambdavr/range/saves/mine.sav"));
}

// The system's copies are hidden under empty files, which the loader would stop at.
TEST_F(Installer, AnArchivePlaysSoundOnASystemWithoutSdlOrOpenAl) {
    const Path system = Path("/usr/lib") / (std::string(trim(run({"uname", "-m"}).output)) + "-linux-gnu");
    std::ifstream list(sourceFolder() / "packaging/carried-libraries");
    std::vector<std::string> lacking{std::istream_iterator<std::string>(list), {}};
    lacking.insert(lacking.end(), {"libZydis.so.4.0", "libenet.so.7"});
    for (const std::string& name : lacking) {
        if (!exists(system / name)) GTEST_SKIP() << "needs Debian 12, on which archives are made";
        copy(system / name, unpacked / "lib/framelight");
    }
    if (run({"unshare", "-rm", "true"}).exitCode != 0) GTEST_SKIP() << "needs user namespaces";

    std::string script;
    lacking.emplace_back("libSDL2-2.0.so.0");
    for (const std::string& name : lacking)
        script += fl::format("mount --bind /dev/null {} && ", (system / name).string());
    const auto play = [&](const Path& program) {
        return asUser(
            {"unshare", "-rm", "sh", "-c", script + R"(exec "$@")", "sh", program, "bench", "sound"});
    };
    const Outcome played = play(unpacked / "bin/lambdavr");
    EXPECT_EQ(played.exitCode, 0) << played.output;
    EXPECT_TRUE(played.says("240")) << played.output;
    EXPECT_TRUE(play(buildFolder() / "bin/lambdavr").says("error while loading shared libraries"));
}

TEST_F(Installer, OnlyOurShortcutIsMarkedAsAVrTitle) {
    const auto list = [&](char ours) {
        std::string text = "~shortcuts~";
        for (const Path& program :
             {Path("/before"), home / ".local/opt/framelight/bin/lambdavr", Path("/after")}) {
            text += fl::format("~0~\1Exe~\"{}\"~\2AllowOverlay~\n~~~\2OpenVR~{}~~~\b", program.string(),
                               program.filename() == "lambdavr" ? ours : '~');
        }
        std::ranges::replace(text, '~', '\0');
        return text;
    };
    const Path file = home / ".local/share/Steam/userdata/1234/config/shortcuts.vdf";
    writeFile(file, asBytes(list('\0')));
    install();
    EXPECT_EQ(textOf(file), list('\1'));
}

TEST_F(Installer, GlassShellsOwnProgramIsKeptAndPutBack) {
    EXPECT_TRUE(asUser({unpacked / "install.sh", "glassd"}).says("Glass Shell is not installed"));
    writeFile(glassd, asBytes("the original"));
    install({"glassd"});
    install({"glassd"});
    EXPECT_TRUE(asUser({glassd, "--doctor", "--no-feed"}).says("ok    Glass Shell: it has Framelight's"));
    install({"--uninstall", "glassd"});
    EXPECT_EQ(textOf(glassd), "the original");

    install({"glassd"});
    writeFile(glassd, asBytes("built anew"));
    EXPECT_TRUE(
        asUser({unpacked / "bin/glassd", "--doctor", "--no-feed"}).says("run \"install.sh glassd\" again"));
    EXPECT_TRUE(install({"glassd"}).says("had put its own glassd back"));
    install({"--uninstall"});
    EXPECT_EQ(textOf(glassd), "built anew");
}

TEST_F(Installer, AGlassShellThatWithholdsTheCameraIsNoticed) {
    writeFile(glassd, asBytes("the original"));
    Process running(
        {"bash", "-c", R"(exec -a "$0" sh -c 'echo started; while sleep 1; do :; done' --no-feed)", glassd});
    ASSERT_TRUE(running.waitForOutput("started"));
    EXPECT_TRUE(install({"glassd"}).says("start --native --feed"));
}

}  // namespace
}  // namespace fl::test
