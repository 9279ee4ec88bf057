#include "lambdavr/frontend/display/refresh_rate.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/parse.h"
#include "core/base/process.h"
#include "platform/steamvr/installation.h"
#include "platform/steamvr/refresh_rate.h"

namespace fl::frontend {
namespace {

// With Steam's variables the copy would count as the game, and quitting from Steam would no longer reach us.
std::vector<char*> environmentWithoutSteam() {
    std::vector<char*> kept;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view variable = *entry;
        if (!variable.starts_with("Steam") && !variable.starts_with("STEAM_COMPAT_APP_ID=") &&
            !variable.starts_with("LD_PRELOAD=")) {
            kept.push_back(*entry);
        }
    }
    kept.push_back(nullptr);
    return kept;
}

void runCopy(int hertz) {
    std::vector<std::string> words = steamvr::applicationKeys("lambdavr");
    words.insert(words.begin(), {"lambdavr", kRefreshRateCommand, std::to_string(hertz)});

    pid_t copy = 0;
    int status = 0;
    if (::posix_spawn(&copy, "/proc/self/exe", nullptr, nullptr, pointersTo(words).data(),
                      environmentWithoutSteam().data()) != 0 ||
        ::waitpid(copy, &status, 0) != copy || status != 0) {
        fail("SteamVR did not take it; set it under Video, Per-Application Video Settings");
    }
}

}  // namespace

void askSteamVrForRate(int hertz) {
    try {
        if (!std::filesystem::exists(steamvr::libraryIn(steamvr::runtimeFolder()))) return;
        runCopy(hertz);
        logInfo("[openxr] asked SteamVR for {} Hz", hertz);
    } catch (const std::runtime_error& error) {
        logWarning("cannot ask for {} Hz: {}", hertz, error.what());
    }
}

void runRefreshRateCommand(std::span<char*> arguments) {
    constexpr unsigned kPatienceSeconds = 10;
    ::alarm(kPatienceSeconds);  // The game waits for us.
    const std::optional<int> hertz = arguments.empty() ? std::nullopt : parseNumber<int>(arguments[0]);
    if (!hertz) fail("usage: {} HERTZ KEY...", kRefreshRateCommand);
    steamvr::setRefreshRate(std::vector<std::string>(arguments.begin() + 1, arguments.end()), *hertz);
}

}  // namespace fl::frontend
