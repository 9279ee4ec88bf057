#include "support/process.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/process.h"
#include "support/places.h"

namespace fl::test {
namespace {

// In a cross build, our programs run as CTest runs the tests, also where a shell or `env` starts them.
std::vector<std::string> withEmulator(std::vector<std::string> words) {
    const std::vector<std::string> emulator{FL_EMULATOR};
    const auto ours =
        std::ranges::find(words, buildFolder() / "bin", [](const Path& word) { return word.parent_path(); });
    if (ours != words.end()) words.insert(ours, emulator.begin(), emulator.end());
    return words;
}

[[noreturn]] void becomeProgram(std::vector<std::string> arguments, std::vector<std::string> environment,
                                int output) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    ::dup2(output, STDOUT_FILENO);
    ::dup2(output, STDERR_FILENO);
    std::string launcher;
    for (const std::string& word : std::vector<std::string>{FL_EMULATOR}) launcher += word + ' ';
    ::setenv("LAMBDAVR_GAME_LAUNCHER", launcher.c_str(), 1);
    for (std::string& entry : environment) ::putenv(entry.data());  // glibc removes a name without "=".
    ::execvp(arguments[0].c_str(), pointersTo(arguments).data());
    std::perror(arguments[0].c_str());
    ::_exit(127);
}

}  // namespace

bool eventually(const std::function<bool()>& done, std::chrono::milliseconds patience) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!done()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

Process::Process(const std::vector<std::string>& arguments, const std::vector<std::string>& environment)
    : output_(::memfd_create("output", MFD_CLOEXEC)) {
    ::fcntl(output_.get(), F_SETFL, O_APPEND);
    id_ = ::fork();
    if (id_ < 0) fail("cannot start {}: {}", arguments.front(), systemErrorText());
    if (id_ == 0) becomeProgram(withEmulator(arguments), environment, output_.get());
}

Process::~Process() {
    if (!running()) return;
    signal(SIGKILL);
    ::waitpid(id_, nullptr, 0);
}

bool Process::running() {
    int status = 0;
    if (!exitCode_ && ::waitpid(id_, &status, WNOHANG) == id_) {
        exitCode_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !exitCode_;
}

void Process::signal(int number) const {
    if (!exitCode_) ::kill(id_, number);
}

std::string Process::output() const {
    return std::string(asText(readFile(fl::format("/proc/self/fd/{}", output_.get()), SIZE_MAX)));
}

bool Process::waitForOutput(std::string_view text) {
    const auto printed = [&] { return output().find(text) != std::string::npos; };
    eventually([&] { return !running() || printed(); });
    return printed();
}

Outcome Process::wait(std::chrono::milliseconds patience) {
    const auto ended = [&] { return !running(); };
    if (!eventually(ended, patience)) {
        signal(SIGKILL);
        eventually(ended);
    }
    return {exitCode_.value_or(-1), output()};
}

Outcome run(const std::vector<std::string>& arguments, const std::vector<std::string>& environment) {
    return Process(arguments, environment).wait();
}

}  // namespace fl::test
