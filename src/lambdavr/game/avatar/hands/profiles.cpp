#include "lambdavr/game/avatar/hands/profiles.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/error.h"
#include "core/base/parse.h"
#include "core/console/syntax.h"

asm(".pushsection .rodata\n"
    "flWeaponProfiles: .incbin \"" FL_PROFILES
    "\"\n"
    ".byte 0\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char flWeaponProfiles[];

namespace fl::hands {
namespace {

constexpr size_t kMaxHeadingBytes = 2048;
constexpr size_t kMaxNamesInHeading = 64;
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";  // It comes with lines copied from a web page.

std::string_view withoutComment(std::string_view line) {
    return trim(line.substr(0, std::min(line.find_first_of("#;"), line.find("//"))));
}

// Empty for "none".
std::vector<std::string> listOf(std::string_view value) {
    std::vector<std::string> items;
    for (const std::string_view item : split(value, ',')) {
        if (!item.empty() && !equalsIgnoringCase(item, "none")) items.emplace_back(item);
    }
    return items;
}

template <size_t Count>
std::array<float, Count> numbersOf(std::string_view value, float least, float most) {
    std::array<float, Count> numbers{};
    bool good = true;
    for (float& number : numbers) {
        const std::string_view word = value.substr(0, value.find_first_of(" \t"));
        number = parseNumber<float>(word).value_or(NAN);
        good = good && number >= least && number <= most;
        value = trim(value.substr(word.size()));
    }
    if (good && value.empty()) return numbers;
    if (Count == 1) fail("give a number from {} to {}, written like 0.5", least, most);
    fail("give {} numbers from {} to {}, written like 0.5, with spaces between them", Count, least, most);
}

size_t choiceOf(std::string_view value, std::string_view choices) {
    const std::vector<std::string_view> words = split(choices, ',');
    const auto found = std::ranges::find(words, toLower(value));
    if (found == words.end()) fail("give one of {}", choices);
    return found - words.begin();
}

Vibration vibrationOf(std::string_view value) {
    const auto [milliseconds, strength] = numbersOf<2>(value, 0, 2000);
    if (strength > 1) fail("give milliseconds, then a strength from 0 to 1");
    return {milliseconds / 1000, strength};
}

void assign(WeaponProfile& profile, std::string_view key, std::string_view value) {
    if (key == "grip") {
        profile.grip = numbersOf<6>(value, -180, 180);
    } else if (key == "muzzle") {
        const auto [x, y, z] = numbersOf<3>(value, -64, 64);
        profile.muzzle = Vec3(x, y, z);
    } else if (key == "hide") {
        profile.hiddenTextures = listOf(value);
    } else if (key == "model") {
        profile.model = static_cast<ModelChoice>(choiceOf(value, "auto, view, third_person"));
    } else if (key == "action") {
        profile.action = static_cast<Action>(choiceOf(value, "shoot, swing, throw, toss"));
    } else if (key == "throw_scale") {
        profile.throwScale = numbersOf<1>(value, 0, 10)[0];
    } else if (key == "scope") {
        profile.scope = choiceOf(value, "no, yes, 0, 1") % 2 == 1;
    } else if (key == "projectiles") {
        profile.projectiles = listOf(value);
    } else if (key == "pulse") {
        profile.pulse = vibrationOf(value);
    } else if (key == "alt_pulse") {
        profile.altPulse = vibrationOf(value);
    } else if (key == "hum") {
        profile.hum = numbersOf<1>(value, 0, 1)[0];
    } else {
        fail(
            "a weapon has grip, muzzle, hide, model, action, throw_scale, scope, projectiles, pulse, "
            "alt_pulse and hum");
    }
}

void assign(GameProfile& profile, std::string_view key, std::string_view value) {
    if (key == "usable") {
        profile.use.classes = listOf(value);
    } else if (key == "items") {
        profile.items = listOf(value);
    } else if (key == "backpack") {
        profile.backpack = listOf(value);
    } else if (key == "whoosh") {
        profile.whoosh = value;
    } else {
        fail("a game has usable, items, backpack and whoosh");
    }
}

}  // namespace

std::string weaponNameOf(std::string_view modelFile) {
    std::string name = toLower(modelFile.substr(modelFile.find_last_of("/\\") + 1));
    if (name.ends_with(".mdl")) name.resize(name.size() - 4);
    return name;
}

Profiles::Profiles() {
    const std::vector<std::string> faults = read(flWeaponProfiles);
    FL_ASSERT(faults.empty());
}

// Without patterns if the line is no heading.
Profiles::Section Profiles::sectionOf(std::string_view line) {
    if (!line.starts_with('[') || !line.ends_with(']')) return {};
    const std::string names = toLower(trim(line.substr(1, line.size() - 2)));
    const bool isGame = names.starts_with("game ") || names.starts_with("game\t");
    Section section{isGame, listOf(std::string_view(names).substr(isGame ? 4 : 0))};
    for (std::string& pattern : section.patterns) pattern = weaponNameOf(pattern);
    return section;
}

Profiles::Setting Profiles::checked(const Section& section, std::string_view key, std::string_view value) {
    if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"'))
        value = value.substr(1, value.size() - 2);
    Setting setting{section, toLower(key), std::string(value)};
    try {
        if (value.empty()) fail("write it as key = value");
        if (section.patterns.empty()) fail("put it under a heading such as [v_shotgun] or [game valve]");
        WeaponProfile weapon;
        GameProfile game;
        section.isGame ? assign(game, setting.key, value) : assign(weapon, setting.key, value);
    } catch (const Error& error) {
        fail("cannot set \"{}\" to \"{}\": {}", console::quotable(key), console::quotable(value),
             error.what());
    }
    return setting;
}

std::vector<std::string> Profiles::read(std::string_view text) {
    std::string unified(withoutBom(text));
    if (unified.find('\n') == std::string::npos) std::ranges::replace(unified, '\r', '\n');
    for (size_t at = 0; (at = unified.find(kNoBreakSpace, at)) != std::string::npos;)
        unified.replace(at, 2, "  ");

    std::vector<std::string> faults;
    Section section;
    for (int number = 0; const std::string_view written : split(unified, '\n')) {
        ++number;
        const std::string_view line = withoutComment(written);
        try {
            if (line.starts_with('[')) {
                section = sectionOf(line);
                if (section.patterns.empty()) fail("write a heading as [v_shotgun] or [game valve]");
                // Each setting under it takes a copy.
                if (line.size() > kMaxHeadingBytes || section.patterns.size() > kMaxNamesInHeading) {
                    section = {};
                    fail("a heading has at most {} bytes and {} names", kMaxHeadingBytes, kMaxNamesInHeading);
                }
            } else if (!line.empty()) {
                const auto [key, value] = splitOnce(line, '=');
                settings_.push_back(checked(section, key, value));
            }
        } catch (const Error& error) {
            faults.push_back(fl::format("line {}: {}", number, error.what()));
        }
    }
    return faults;
}

WeaponProfile Profiles::weapon(const std::string& name) const {
    WeaponProfile profile;
    for (const auto& [section, key, value, changed] : settings_) {
        if (!section.isGame && server::fitsAny(section.patterns, name.c_str())) assign(profile, key, value);
    }
    return profile;
}

GameProfile Profiles::game(const std::string& folder) const {
    GameProfile profile;
    for (const auto& [section, key, value, changed] : settings_) {
        if (section.isGame && server::fitsAny(section.patterns, folder.c_str())) assign(profile, key, value);
    }
    return profile;
}

std::vector<std::string> Profiles::linesFor(const std::string& weapon) const {
    std::map<std::string, std::string> values;
    for (const auto& [section, key, value, changed] : settings_) {
        if (!section.isGame && server::fitsAny(section.patterns, weapon.c_str())) values[key] = value;
    }
    std::vector<std::string> lines;
    lines.reserve(values.size());
    for (const auto& [key, value] : values) lines.push_back(fl::format("{} = {}", key, value));
    return lines;
}

void Profiles::set(const std::string& weapon, std::string_view key, std::string_view value) {
    Setting setting = checked({false, {weapon}}, key, withoutComment(value));
    setting.changed = true;
    std::erase_if(settings_, [&](const Setting& old) {
        return old.section == setting.section && old.key == setting.key;
    });
    settings_.push_back(std::move(setting));
}

// It goes last, where no wildcard overrides it, and the lines that it replaces go.
std::string Profiles::withSetting(std::string_view text, const Setting& setting) {
    std::string result;
    Section section;
    while (!text.empty()) {
        const std::string_view written = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        text.remove_prefix(written.size());
        const std::string_view line = withoutComment(withoutBom(written));
        if (line.starts_with('[')) section = sectionOf(line);
        if (section != setting.section || !equalsIgnoringCase(splitOnce(line, '=').first, setting.key))
            result += written;
    }
    if (!result.empty() && !result.ends_with('\n')) result += '\n';
    if (section != setting.section) {
        const std::string heading = fl::format("[{}]\n", setting.section.patterns[0]);
        for (size_t at = 0; (at = result.find(heading + "\n[")) != std::string::npos;)
            result.erase(at, heading.size() + 1);  // Nothing is left under it.
        result += (result.empty() ? "" : "\n") + heading;
    }
    return result + fl::format("{} = {}\n", setting.key, setting.value);
}

std::string Profiles::withChanges(std::string_view text) const {
    std::string result(text);
    for (const Setting& setting : settings_) {
        if (setting.changed) result = withSetting(result, setting);
    }
    return result;
}

}  // namespace fl::hands
