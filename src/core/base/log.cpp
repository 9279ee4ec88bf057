#include "core/base/log.h"

#include <algorithm>
#include <cstdio>
#include <deque>
#include <mutex>

#include "core/base/error.h"
#include "core/base/log_history.h"

namespace fl {
namespace {

constexpr size_t kRecentLines = 400;
constexpr size_t kMaxFileBytes = 16 << 20;  // A game that prints in every frame must not fill the disk.

struct History {
    std::mutex mutex;
    std::deque<std::string> lines;
    std::FILE* file = nullptr;
    size_t fileBytes = 0;
};

History& history() {
    static History one;
    return one;
}

thread_local int muteCount = 0;

// One write keeps lines from several processes whole; the flush gets them through a pipe in time.
void writeLine(std::FILE* stream, std::string line) {
    line.push_back('\n');
    std::fwrite(line.data(), 1, line.size(), stream);
    std::fflush(stream);
}

}  // namespace

LogMute::LogMute() {
    ++muteCount;
}

LogMute::~LogMute() {
    --muteCount;
}

void writeLog(LogLevel level, std::string_view line) {
    if (muteCount > 0) return;
    std::string text = level == LogLevel::Info ? "" : level == LogLevel::Warning ? "warning: " : "error: ";
    text.append(line);
    // Names from maps and saves end up here, and must not drive a terminal.
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, ' ');
    writeLine(level == LogLevel::Info ? stdout : stderr, text);

    History& kept = history();
    const std::scoped_lock lock(kept.mutex);
    kept.fileBytes += text.size();
    if (kept.file != nullptr && kept.fileBytes < kMaxFileBytes) writeLine(kept.file, text);
    kept.lines.push_back(std::move(text));
    if (kept.lines.size() > kRecentLines) kept.lines.pop_front();
}

std::vector<std::string> recentLogLines() {
    const std::scoped_lock lock(history().mutex);
    return {history().lines.begin(), history().lines.end()};
}

int logAlsoTo(const Path& path) {
    std::error_code ignored;  // If either matters, fopen() fails too, with the better message.
    std::filesystem::create_directories(path.parent_path(), ignored);
    std::filesystem::rename(path, path.string() + ".old", ignored);

    History& kept = history();
    const std::scoped_lock lock(kept.mutex);
    kept.file = std::fopen(path.c_str(), "ae");
    if (kept.file == nullptr) fail("cannot write {}: {}", path.string(), systemErrorText());
    for (const std::string& line : kept.lines) writeLine(kept.file, line);
    return ::fileno(kept.file);
}

}  // namespace fl
