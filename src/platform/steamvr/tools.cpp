#include "platform/steamvr/tools.h"

#include <csignal>

#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/process.h"
#include "platform/steamvr/installation.h"

namespace fl::steamvr {
namespace {

std::vector<std::string> environmentWithoutSteam() {
    std::vector<std::string> kept;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view variable = *entry;
        if (!variable.starts_with("Steam") && !variable.starts_with("STEAM_COMPAT_APP_ID=") &&
            !variable.starts_with("LD_PRELOAD=")) {
            kept.emplace_back(variable);
        }
    }
    return kept;
}

}  // namespace

bool isInstalled() {
    try {
        return std::filesystem::exists(libraryIn(runtimeFolder()));
    } catch (const std::runtime_error&) {
        return false;
    }
}

bool isRunning() {
    return isInstalled() && watchProcess("vrserver", runtimeFolder());
}

int runApartFromGame(const Path& program, std::vector<std::string> words) {
    constexpr int kPatienceMilliseconds = 10'000;
    std::vector<std::string> environment = environmentWithoutSteam();
    pid_t child = 0;
    errno = ::posix_spawn(&child, program.c_str(), nullptr, nullptr, pointersTo(words).data(),
                          pointersTo(environment).data());
    if (errno != 0) fail("cannot start {}: {}", program.string(), systemErrorText());

    const Descriptor ending(static_cast<int>(::syscall(SYS_pidfd_open, child, 0)));
    pollfd ended{ending.get(), POLLIN};
    if (ending && ::poll(&ended, 1, kPatienceMilliseconds) != 1) ::kill(child, SIGKILL);
    int status = 0;
    if (::waitpid(child, &status, 0) != child || !WIFEXITED(status)) fail("it did not finish");
    return WEXITSTATUS(status);
}

void Vrcmd::run(std::vector<std::string> arguments) {
    last_ =
        std::async(std::launch::async, [earlier = std::move(last_), words = std::move(arguments)]() mutable {
            earlier = {};  // This waits for it.
            try {
                if (!isRunning()) return;
                const Path folder = libraryIn(runtimeFolder()).parent_path();
                words.insert(words.begin(), {"env", "LD_LIBRARY_PATH=" + folder.string(), folder / "vrcmd"});
                if (const int code = runApartFromGame("/usr/bin/env", words); code != 0)
                    fail("it exited with {}", code);
            } catch (const std::runtime_error& error) {
                logWarning("SteamVR's vrcmd failed: {}", error.what());
            }
        });
}

}  // namespace fl::steamvr
