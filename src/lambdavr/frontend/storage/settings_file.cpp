#include "lambdavr/frontend/storage/settings_file.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/parse.h"
#include "core/base/replacement.h"
#include "core/console/syntax.h"

namespace fl::frontend {
namespace {

constexpr size_t kMaxBytes = 256 << 10;
constexpr size_t kMaxValueBytes = 256;  // Or a mod's config could make a file that we refuse to start with.
constexpr std::string_view kHeading = "// lambdavr's settings, format 1: a name and a value on each line.\n";
constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyz0123456789_";

struct Line {
    std::string text;                           // With its end.
    std::map<std::string, std::string> values;  // By lower-case name. Semicolons can put several on a line.
    bool understood = true;
};

// "name value", "name = value", "name: value" or "set name value". A quoted value may start with any sign.
std::optional<std::pair<std::string, std::string>> settingIn(const console::Command& command) {
    std::string text = fl::format("{} {}", command[0], command.argumentText);
    if (command.size() > 2 && equalsIgnoringCase(command[0], "set")) text = command.argumentText;
    const size_t nameEnd = toLower(text).find_first_not_of(kNameLetters);
    const size_t sign = text.find_first_not_of(" \t", nameEnd);
    if (sign != std::string::npos && (text[sign] == '=' || text[sign] == ':')) text[sign] = ' ';

    const std::vector<console::Command> plain = console::parseCommands(text);
    if (plain.size() != 1 || plain[0].size() != 2 || nameEnd == 0 || plain[0][0].size() != nameEnd)
        return std::nullopt;
    return std::pair(toLower(plain[0][0]), plain[0][1]);
}

std::vector<Line> readLines(const Path& file) {
    if (std::error_code ignored; !exists(file, ignored)) return {{std::string(kHeading)}};
    const Bytes bytes = readFile(file, kMaxBytes);
    requireText(asText(bytes), file.string());

    std::vector<Line> lines;
    for (std::string_view rest = withoutBom(asText(bytes)); !rest.empty();) {
        const size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
        const size_t length = std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size());
        Line& line =
            lines.emplace_back(Line{std::string(rest.substr(0, length)) + (length == end ? "\n" : "")});
        rest.remove_prefix(length);
        if (trim(line.text).starts_with('#')) continue;
        for (const console::Command& command : console::parseCommands(line.text)) {
            const auto setting = settingIn(command);
            if (setting) line.values[setting->first] = setting->second;
            line.understood &= setting.has_value();
        }
    }
    return lines;
}

// As the console reads it: "0.5" for "0,5", and "1" for "yes".
std::optional<std::string> numberIn(std::string_view typed) {
    std::string text = toLower(trim(typed));
    if (text == "true" || text == "yes" || text == "on") return "1";
    if (text == "false" || text == "no" || text == "off") return "0";
    std::ranges::replace(text, ',', '.');
    const std::optional<float> number = parseNumber<float>(text);
    return number && std::isfinite(*number) ? std::optional(text) : std::nullopt;
}

std::string lineFor(const std::string& name, const std::string& value) {
    return fl::format("{} \"{}\"\n", name, value);
}

}  // namespace

SettingsFile::SettingsFile(Path file) : file_(std::move(file)) {
    for (const Line& line : readLines(file_)) {
        for (const auto& [name, value] : line.values) unused_[name] = value;
        if (!line.understood)
            warnings_.push_back(fl::format("\"{}\" is not a name and a value", trim(line.text)));
    }
}

void SettingsFile::applyTo(console::Cvars& cvars) {
    for (const console::Cvar* variable : cvars.all()) {
        const std::string name = toLower(variable->name);
        if ((variable->flags & console::Cvar::kArchive) == 0 || settings_.contains(name)) continue;
        const std::string defaultText = variable->text;
        if (const auto typed = unused_.extract(name)) {
            // A game's own variable may default to a number and yet take words.
            const bool isNumber = parseNumber<float>(defaultText).has_value();
            const std::optional<std::string> number = isNumber ? numberIn(typed.mapped()) : std::nullopt;
            cvars.set(name, number.value_or(typed.mapped()));
            if (isNumber && !number)
                warnings_.push_back(fl::format("{} is \"{}\", which is not a number, and counts as {}", name,
                                               typed.mapped(), variable->value));
        }
        settings_[name] = {defaultText, variable->text};
    }
}

void SettingsFile::warnOfUnusedLines() {
    std::string names;
    for (const auto& [name, value] : std::exchange(unused_, {})) names += (names.empty() ? "" : ", ") + name;
    if (!names.empty())
        warnings_.push_back("these are not settings of this game, and stay in the file: " + names);
    for (const std::string& warning : std::exchange(warnings_, {}))
        logWarning("{}: {}", file_.string(), warning);
}

std::optional<std::string> SettingsFile::keep(const console::Cvars& cvars) {
    std::map<std::string, std::string> changes;
    for (const auto& [name, setting] : settings_) {
        const std::string_view text = cvars.text(name);
        if (text != setting.kept && text.size() <= kMaxValueBytes) changes[name] = text;
    }
    if (changes.empty()) return std::nullopt;

    try {
        write(changes);
        for (const auto& [name, text] : changes) settings_[name].kept = text;
        failing_ = false;
        return std::nullopt;
    } catch (const Error& error) {
        if (std::exchange(failing_, true)) return std::nullopt;
        logError("the settings were not saved: {}", error.what());
        return error.what();
    }
}

// Into the file as it is now.
void SettingsFile::write(const std::map<std::string, std::string>& changes) const {
    const FolderLock lock(file_.parent_path());
    std::vector<Line> lines = readLines(file_);
    for (const auto& [name, text] : changes) {
        const auto setsIt = [&](const Line& line) { return line.values.contains(name); };
        const auto isAlone = [&](const Line& line) {
            return setsIt(line) && line.values.size() == 1 && line.understood;
        };
        const auto comesAfter = [&](const Line& line) {
            return !line.values.empty() && line.values.begin()->first > name;
        };
        const auto old = std::ranges::find_if(lines, isAlone);
        const ptrdiff_t place =
            (old != lines.end() ? old : std::ranges::find_if(lines, comesAfter)) - lines.begin();
        std::erase_if(lines, isAlone);

        // A line that has more on it stays, and the last word counts.
        const bool stillSet = std::ranges::any_of(lines, setsIt);
        if (stillSet || text != settings_.at(name).defaultText)
            lines.insert(stillSet ? lines.end() : lines.begin() + place,
                         {lineFor(name, text), {{name, text}}});
    }
    std::string text;
    for (const Line& line : lines) text += line.text;
    Replacement(file_, asBytes(text)).commit();
}

}  // namespace fl::frontend
