// Every row of the settings page, as one table. The variables themselves belong to other modules.
#pragma once

#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace fl::menu {

struct Switch {};

struct Choice {
    std::vector<float> values;
    std::vector<std::string_view> words;
};

struct Slider {
    float least = 0;
    float most = 1;
    float step = 0.1f;
    std::string_view unit = "%";  // With this one, 1 is shown as 100.
};

// Steps through Steam's.
struct Languages {};

// Steps through the game's.
struct PlayerModels {};

// These two run a command, and their variable only says whether it exists.
struct Button {
    std::string_view command;
    std::string_view words;
};

struct GripNudge {
    std::string_view axis;
    float step = 0;
    std::string_view less;
    std::string_view more;
};

// Dark walls, as its variable brightens them.
struct TestPicture {};

struct Setting {
    std::string_view variable;  // The row is shown only if it exists.
    std::string_view words;
    std::variant<Switch, Choice, Slider, Languages, PlayerModels, Button, GripNudge, TestPicture> control;
    std::string_view help;
    std::string_view helpWithoutCaptions{};
};

struct SettingsTab {
    std::string_view words;
    std::vector<Setting> settings;  // At most kMaxSettingsInTab.
};

constexpr size_t kMaxSettingsInTab = 8;

std::span<const SettingsTab> settingsTabs();

}  // namespace fl::menu
