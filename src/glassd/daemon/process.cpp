#include "glassd/daemon/process.h"

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/log.h"
#include "glassd/spec/spec.h"
#include "platform/steamvr/runtime.h"

namespace fl::glassd {
namespace {

constexpr const char* kSharedFolder = "/dev/shm/lgs";

template <typename Clock>
double secondsOn() {
    return std::chrono::duration<double>(Clock::now().time_since_epoch()).count();
}

Descriptor holdBack(std::initializer_list<int> numbers) {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : numbers) sigaddset(&signals, signal);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    Descriptor pending(::signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC));
    if (!pending) fail("cannot wait for signals: {}", systemErrorText());
    return pending;
}

[[noreturn]] void exitAfter(double seconds, int exitCode) {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
    logWarning("the GPU or SteamVR does not answer; leaving without them");
    std::_Exit(exitCode);
}

}  // namespace

int reportFailure(const std::exception& error) {
    logError("{}", dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what());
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

Signals::Signals() : descriptor_(holdBack({SIGTERM, SIGINT, SIGHUP, SIGUSR1, SIGUSR2})) {
    std::signal(SIGPIPE, SIG_IGN);  // The log's reader or SteamVR may go first.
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
    std::thread(exitAfter, seconds, exitCode).detach();
}

void exitOnUnheededStop(double seconds) {
    std::thread([seconds, stops = holdBack({SIGTERM, SIGINT, SIGHUP})] {
        pollfd source{stops.get(), POLLIN};  // It only looks, and leaves the signal to the loop.
        TEMP_FAILURE_RETRY(::poll(&source, 1, -1));
        exitAfter(seconds, 0);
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

}  // namespace fl::glassd
