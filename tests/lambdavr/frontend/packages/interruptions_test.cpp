// Random adds, updates and removals, which are killed or meet a full disk.
#include <csignal>
#include <ctime>
#include <random>

#include <gtest/gtest.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/error.h"
#include "home.h"
#include "lambdavr/frontend/packages/games.h"

namespace fl::packages {
namespace {

using Installed = std::map<std::string, Files>;  // By the package.

class Interruptions : public testing::Test {
protected:
    // Without the right to mount, a limit on files' size stands in for the full disk.
    Interruptions() {
        create_directories(home);
        ownDisk = ::unshare(CLONE_NEWNS) == 0 && ::mount("", "/", "", MS_REC | MS_PRIVATE, "") == 0 &&
                  ::mount("home", home.c_str(), "tmpfs", 0, "size=2m") == 0;
    }

    ~Interruptions() override {
        if (ownDisk) ::umount2(home.c_str(), MNT_DETACH);
    }

    // Each version has other files, of other sizes.
    Files versionOf(const std::string& name, int version) {
        const std::string game = name.starts_with("mod") ? name : "valve";
        Files files;
        if (game == name) files[game + "/liblist.gam"] = fl::format("startmap {}", name);
        const std::string key =
            name.starts_with("add") ? "/models/" + name + ".mdl" : "/maps/" + name + ".bsp";
        files[game + key] = std::to_string(version);
        files[game + "/models/mine.mdl"] = "not the player's";
        for (unsigned count = random() % 8; count > 0; --count)
            files[fl::format("{}/sound/{}/{}.wav", game, count % 3, random() % 20)].assign(random() % 20'000,
                                                                                           'a');
        return files;
    }

    Installed installed() const {
        Installed all;
        for (const Package& package : installedPackages(home)) all[package.name] = filesBelow(package.folder);
        return all;
    }

    void leaveRoomFor(uintmax_t bytes) const {
        if (!ownDisk) return;
        const uintmax_t free = std::filesystem::space(home).available;
        writeFile(home / ".filler", Bytes(free - std::min(free, bytes)));
    }

    enum class End { Done, Failed, Killed };

    End run(const std::function<void()>& change, bool killed, std::optional<rlim_t> room) {
        if (room) leaveRoomFor(*room);
        const pid_t child = ::fork();
        if (child == 0) {
            std::signal(SIGXFSZ, SIG_IGN);
            const rlimit limit{room.value_or(0) / 4, room.value_or(0) / 4};
            if (room && !ownDisk) ::setrlimit(RLIMIT_FSIZE, &limit);
            sigevent kill{.sigev_signo = SIGKILL, .sigev_notify = SIGEV_SIGNAL};
            timer_t timer{};
            ::timer_create(CLOCK_MONOTONIC, &kill, &timer);
            const itimerspec when{.it_value = {0, killed ? static_cast<long>(1 + random() % 2'500'000) : 0}};
            ::timer_settime(timer, 0, &when, nullptr);
            try {
                change();
            } catch (const Error&) {
                ::_exit(1);
            }
            ::_exit(0);
        }
        random.discard(1);
        int status = 0;
        ::waitpid(child, &status, 0);
        std::filesystem::remove(home / ".filler");
        EXPECT_TRUE(WIFEXITED(status) || (killed && WTERMSIG(status) == SIGKILL));
        return !WIFEXITED(status) ? End::Killed : WEXITSTATUS(status) == 0 ? End::Done : End::Failed;
    }

    Path home = test::outputFolder() / "home";
    bool ownDisk = false;
    std::minstd_rand random{1};
};

TEST_F(Interruptions, LeaveEachPackageWholeOrAbsentAndAllOfThePlayers) {
    const Files players{{"mod1/models/mine.mdl", "mine"},
                        {"mod1/saves/quick.sav", saveMadeIn("")},
                        {"settings.cfg", "volume 1"},
                        {"valve/models/mine.mdl", "mine"},
                        {"valve/saves/quick-pack1.sav", saveMadeIn("pack1")},
                        {"valve/vr-weapons.ini", "grips"}};
    for (const auto& [name, contents] : players) writeFile(home / name, asBytes(contents));

    Installed expected;
    std::map<End, int> ends;
    bool hasHadPack1 = false;
    for (int round = 0; round < 600; ++round) {
        constexpr std::array kNames{"mod1", "mod2", "pack1", "pack2", "addon"};
        const std::string name = kNames[random() % kNames.size()];
        Installed after = expected;
        std::function<void()> change = [&] { remove(home, name, {}); };
        if (expected.contains(name) && random() % 3 == 0) {
            after.erase(name);
        } else {
            std::vector<test::ArchiveEntry> entries;
            for (const auto& [file, contents] : after[name] = versionOf(name, round))
                entries.push_back({file, contents});
            const Path archive = test::writeArchive(
                test::outputFolder() / fl::format("{}-1.{}.zip", name, round % 3), entries);
            change = [&, archive] { add({.file = archive, .home = home}); };
        }

        const unsigned fault = random() % 4;
        const End end = run(change, fault < 2, fault == 2 ? std::optional(random() % 100'000) : std::nullopt);
        ++ends[end];
        ASSERT_TRUE(end != End::Failed || fault == 2) << round;
        const Installed now = installed();
        ASSERT_TRUE((end != End::Failed && now == after) || (end != End::Done && now == expected)) << round;
        expected = now;

        ASSERT_EQ(filesBelow(home), players) << round;
        ASSERT_EQ(gamesIn(home).size(), now.count("mod1") + now.count("mod2")) << round;
        hasHadPack1 |= now.contains("pack1");
        ASSERT_EQ(findPack(home, "pack1").has_value(), hasHadPack1) << round;
    }
    EXPECT_GT(ends[End::Done], 100);
    EXPECT_GT(ends[End::Failed], 20);
    EXPECT_GT(ends[End::Killed], 20);
}

}  // namespace
}  // namespace fl::packages
