#include "shell/process.h"

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "shell/spec.h"
#include "steamvr/runtime.h"

namespace fl::shell {
namespace {

constexpr const char* kSharedFolder = "/dev/shm/lgs";

template <typename Clock>
double secondsOn() {
    return std::chrono::duration<double>(Clock::now().time_since_epoch()).count();
}

}  // namespace

int reportFailure(const std::exception& error) {
    logError("{}", error.what());
    const bool passes = dynamic_cast<const Temporary*>(&error) != nullptr ||
                        dynamic_cast<const steamvr::Unavailable*>(&error) != nullptr;
    return passes ? kExitTemporary : kExitFailed;
}

double steadySeconds() {
    return secondsOn<std::chrono::steady_clock>();
}

double unixSeconds() {
    return secondsOn<std::chrono::system_clock>();
}

Signals::Signals() {
    std::signal(SIGPIPE, SIG_IGN);  // The log's reader or SteamVR may go first.
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGTERM, SIGINT, SIGHUP, SIGUSR1, SIGUSR2}) sigaddset(&signals, signal);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    descriptor_ = Descriptor(::signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC));
    if (!descriptor_) fail("cannot wait for signals: {}", systemErrorText());
}

std::optional<int> Signals::take() const {
    signalfd_siginfo signal{};
    if (::read(descriptor_.get(), &signal, sizeof(signal)) <= 0) return std::nullopt;
    return static_cast<int>(signal.ssi_signo);
}

void stopWithParent() {
    const pid_t parent = ::getppid();
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (::getppid() != parent) ::kill(::getpid(), SIGTERM);
}

void exitWithin(double seconds, int exitCode) {
    std::thread([=] {
        std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
        logWarning("the GPU or SteamVR does not answer; leaving without them");
        std::_Exit(exitCode);
    }).detach();
}

Descriptor takeLock(const Path& file) {
    // The folder may come to hold dumps or the saved room. If this fails, so does open(), with the better
    // message.
    std::error_code ignored;
    if (std::filesystem::create_directories(file.parent_path(), ignored))
        ::chmod(file.parent_path().c_str(), 0700);
    Descriptor lock(::open(file.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
    if (lock && ::flock(lock.get(), LOCK_EX | LOCK_NB) == 0) return lock;
    if (errno != EWOULDBLOCK) fail("cannot lock {}: {}", file.string(), systemErrorText());
    throw Temporary(
        fl::format("another glassd holds {}; stop it, or use another --key-prefix and --out", file.string()));
}

Path sharedFile(std::string_view keyPrefix, std::string_view name) {
    return Path(kSharedFolder) /
           fl::format("{}{}", keyPrefix == "glassd." ? "glassd-" : safeName(keyPrefix), name);
}

Path prefixLockFile(std::string_view keyPrefix) {
    return Path(kSharedFolder) / (safeName(keyPrefix) + "lock");
}

}  // namespace fl::shell
