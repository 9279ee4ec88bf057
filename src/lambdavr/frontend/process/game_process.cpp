#include "lambdavr/frontend/process/game_process.h"

#include <array>
#include <cstring>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/crash_report.h"
#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/parse.h"
#include "core/base/process.h"

namespace fl::frontend {
namespace {

using namespace std::chrono_literals;

// Some ten times as long as the slowest honest frame, in which a debug build makes a node graph.
constexpr auto kHangTime = 10s;
constexpr auto kLongestLook = 100ms;
constexpr auto kTimeToReport = 500ms;
constexpr size_t kMaxLineBytes = 8192;

// LAMBDAVR_GAME_LAUNCHER is for an emulator or a debugger.
std::vector<std::string> commandLine() {
    std::vector<std::string> words;
    const Path launcher = pathFromEnvironment("LAMBDAVR_GAME_LAUNCHER");
    for (const std::string_view word : split(launcher.native(), ' ')) {
        if (!word.empty()) words.emplace_back(word);
    }
    words.push_back(programFolder().parent_path() / "lib/framelight/lambdavr-game");
    return words;
}

// `given` become its descriptors from 0 up, and it has no others. Of our environment, which may hold secrets,
// it gets only what the loader may need.
int spawn(std::span<const int> given) {
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    const auto count = static_cast<int>(given.size());
    std::vector<Descriptor> copies;  // Above the numbers that are being assigned.
    for (int number = 0; number < count; ++number) {
        copies.emplace_back(::fcntl(given[number], F_DUPFD_CLOEXEC, count));
        ::posix_spawn_file_actions_adddup2(&actions, copies.back().get(), number);
    }
    ::posix_spawn_file_actions_addclosefrom_np(&actions, count);

    std::vector<std::string> words = commandLine();
    std::vector<std::string> environment{"LD_LIBRARY_PATH=" +
                                         pathFromEnvironment("LD_LIBRARY_PATH").string()};
    pid_t id = 0;
    const int error = ::posix_spawnp(&id, words.front().c_str(), &actions, nullptr, pointersTo(words).data(),
                                     pointersTo(environment).data());
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail("cannot start {} ({}): install lambdavr again", words.front(), std::strerror(error));
    return id;
}

// The game's own log writes the level before the line.
void relay(std::string_view line) {
    for (const auto& [level, mark] : {std::pair<LogLevel, std::string_view>{LogLevel::Warning, "warning: "},
                                      {LogLevel::Error, "error: "}}) {
        if (line.starts_with(mark)) return writeLog(level, line.substr(mark.size()));
    }
    writeLog(LogLevel::Info, line);
}

std::string causeOf(int status) {
    if (WIFEXITED(status)) return fl::format("ended by itself (exit code {})", WEXITSTATUS(status));
    const char* name = ::sigabbrev_np(WTERMSIG(status));
    return fl::format("{} (SIG{})", WTERMSIG(status) == SIGKILL ? "was killed" : "crashed",
                      name != nullptr ? name : "RT");
}

}  // namespace

GameProcess::GameProcess(const goldsrc::FileSystem& files) {
    auto [messages, gamesMessages] = link::makeSocketPair();
    auto [fileRequests, gamesFileRequests] = link::makeSocketPair();
    const Descriptor memory = link::makeMessageMemory();
    int ends[2];
    if (::pipe2(ends, O_CLOEXEC) != 0) fail("cannot make a pipe for the game: {}", systemErrorText());
    output_ = Descriptor(ends[0]);
    const Descriptor gamesOutput(ends[1]);
    const Descriptor nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));

    for (const int ours : {messages.get(), output_.get()}) ::fcntl(ours, F_SETFL, O_NONBLOCK);
    channel_.emplace(std::move(messages), memory);
    broker_.emplace(files, std::move(fileRequests));
    static_assert(link::kMessageSocket == 3 && link::kMessageMemory == 4 && link::kFileSocket == 5);
    id_ = spawn(std::array{nothing.get(), gamesOutput.get(), gamesOutput.get(), gamesMessages.get(),
                           memory.get(), gamesFileRequests.get()});
}

GameProcess::~GameProcess() {
    if (id_ != 0) end(0ms);
}

void GameProcess::send(link::MessageKind kind, ByteSpan bytes) {
    channel_->send(kind, bytes);
    waited_ = {};
    lastLook_ = Clock::now();
}

std::optional<link::Message> GameProcess::receive(Clock::time_point deadline) {
    for (bool first = true;; first = false) {
        const Clock::time_point now = Clock::now();
        waited_ += std::min<Clock::duration>(now - std::exchange(lastLook_, now), 2 * kLongestLook);
        if (waited_ > kHangTime) {
            ::kill(id_, kHangSignal);
            end(kTimeToReport);
            throw GameFailure{.cause = "stopped answering", .activity = activity()};
        }
        if (now >= deadline && !first) return std::nullopt;

        std::array<pollfd, 2> sources{{{output_.get(), POLLIN}, {channel_->socket(), POLLIN}}};
        const auto wait = std::chrono::ceil<std::chrono::milliseconds>(
            std::clamp<Clock::duration>(deadline - now, 0ms, kLongestLook));
        if (::poll(sources.data(), sources.size(), static_cast<int>(wait.count())) <= 0) continue;
        if (sources[0].revents != 0) relayOutput();
        if (sources[1].revents == 0) continue;
        if (std::optional<link::Message> message = channel_->receive()) return message;
        const int status = end(kTimeToReport);
        throw GameFailure{.cause = causeOf(status), .activity = activity()};
    }
}

// All that the pipe can hold, so that lines come before the frame that followed them. False if it was empty.
bool GameProcess::relayOutput() {
    std::array<char, 64 << 10> buffer;
    const ssize_t size = ::read(output_.get(), buffer.data(), buffer.size());
    if (size == 0) output_ = Descriptor();
    for (const char letter : std::span(buffer).first(std::max<ssize_t>(size, 0))) {
        if (letter != '\n') unfinishedLine_ += letter;
        if (letter == '\n' || unfinishedLine_.size() == kMaxLineBytes)
            relay(std::exchange(unfinishedLine_, {}));
    }
    return size > 0;
}

// Kills it, if it has not ended within `grace`, and returns its status.
int GameProcess::end(std::chrono::milliseconds grace) {
    const int id = std::exchange(id_, 0);
    const Clock::time_point deadline = Clock::now() + grace;
    int status = 0;
    while (::waitpid(id, &status, WNOHANG) == 0) {
        if (Clock::now() >= deadline) {
            ::kill(id, SIGKILL);
            TEMP_FAILURE_RETRY(::waitpid(id, &status, 0));
            break;
        }
        if (!relayOutput()) std::this_thread::sleep_for(1ms);
    }
    relayOutput();
    if (!unfinishedLine_.empty()) relay(std::exchange(unfinishedLine_, {}));
    return status;
}

}  // namespace fl::frontend
