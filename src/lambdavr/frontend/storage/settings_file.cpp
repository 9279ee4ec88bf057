#include "lambdavr/frontend/storage/settings_file.h"

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/replacement.h"
#include "core/console/syntax.h"

namespace fl::frontend {
namespace {

constexpr size_t kMaxBytes = 256 << 10;
constexpr size_t kMaxValueBytes = 256;  // Or a mod's config could make a file that we refuse to start with.
constexpr std::string_view kHeading =
    "// lambdavr's settings, format 1. It rewrites this file, without comments, when one changes.\n";

bool isName(std::string_view word) {
    return !word.empty() &&
           toLower(word).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
}

}  // namespace

SettingsFile::SettingsFile(Path file) : file_(std::move(file)) {
    if (!std::filesystem::exists(file_)) return;
    const Bytes bytes = readFile(file_, kMaxBytes);
    requireText(asText(bytes), file_.string());
    for (const console::Command& line : console::parseCommands(asText(bytes))) {
        if (line.size() == 2 && isName(line[0])) {
            values_[toLower(line[0])] = line[1];
        } else {
            logWarning("{}: \"{} {}\" is not a name and a value", file_.string(), line[0], line.argumentText);
        }
    }
}

void SettingsFile::applyTo(console::Cvars& cvars) {
    for (const console::Cvar* variable : cvars.all()) {
        const std::string name = toLower(variable->name);
        if ((variable->flags & console::Cvar::kArchive) == 0 ||
            !defaults_.emplace(name, variable->text).second)
            continue;
        if (const auto kept = values_.find(name); kept != values_.end()) cvars.set(name, kept->second);
    }
}

bool SettingsFile::takeChanges(const console::Cvars& cvars) {
    bool changed = false;
    for (const auto& [name, defaultText] : defaults_) {
        const std::string_view text = cvars.text(name);
        const auto kept = values_.find(name);
        if (text.size() > kMaxValueBytes || text == (kept == values_.end() ? defaultText : kept->second))
            continue;
        changed = true;
        if (text == defaultText) {
            values_.erase(name);
        } else {
            values_[name] = text;
        }
    }
    return changed;
}

std::optional<std::string> SettingsFile::keep(const console::Cvars& cvars) {
    if (!takeChanges(cvars) && !unwritten_) return std::nullopt;

    std::string text(kHeading);
    for (const auto& [name, value] : values_) text += fl::format("{} \"{}\"\n", name, value);
    try {
        Replacement(file_, asBytes(text)).commit();
        unwritten_ = false;
        return std::nullopt;
    } catch (const Error& error) {
        if (std::exchange(unwritten_, true)) return std::nullopt;
        logError("the settings were not saved: {}", error.what());
        return error.what();
    }
}

}  // namespace fl::frontend
