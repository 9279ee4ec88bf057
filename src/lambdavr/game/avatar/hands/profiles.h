// What cannot be learnt from a weapon's model or a game's library, and the player's corrections to what can.
#pragma once

#include <array>

#include "lambdavr/game/server/arms.h"

namespace fl::hands {

enum class Action {
    Shoot,
    Swing,
    Throw,  // The game lets go of it when the trigger is released.
    Toss,   // The game lets go at the press, which is therefore held back until the release.
};

enum class ModelChoice { Auto, View, ThirdPerson };

struct Vibration {
    float seconds = 0;
    float strength = 0;
};

struct WeaponProfile {
    std::array<float, 6> grip{};  // Moves the model in the fist: x, y, z, pitch, yaw and roll.
    std::optional<Vec3> muzzle;
    std::optional<std::vector<std::string>> hiddenTextures;
    ModelChoice model = ModelChoice::Auto;

    Action action = Action::Shoot;
    float throwScale = 2;
    bool scope = false;  // Alt fire zooms.
    std::vector<std::string> projectiles{"*"};

    Vibration pulse{0.08f, 0.5f};
    std::optional<Vibration> altPulse;
    float hum = 0;  // While it fires.
};

struct GameProfile {
    server::UseRules use;
    std::vector<std::string> items;
    std::vector<std::string> backpack;
    std::string whoosh;
};

// "v_9mmar" for "models/v_9mmAR.mdl".
std::string weaponNameOf(std::string_view modelFile);

class Profiles {
public:
    // Starts with the built-in ones.
    Profiles();

    // Overrides what is known so far. Returns a message for each line that it had to leave out.
    std::vector<std::string> read(std::string_view text);

    WeaponProfile weapon(const std::string& name) const;
    GameProfile game(const std::string& folder) const;

    // The lines that apply to a weapon, without those that later ones override.
    std::vector<std::string> linesFor(const std::string& weapon) const;

    // Throws if the key is unknown or the value does not suit it.
    void set(const std::string& weapon, std::string_view key, std::string_view value);

    // The player's file with all that has been `set`. The rest of it stays as they wrote it.
    std::string withChanges(std::string_view text) const;

private:
    struct Section {
        bool isGame = false;
        std::vector<std::string> patterns;

        bool operator==(const Section&) const = default;
    };

    struct Setting {
        Section section;
        std::string key;
        std::string value;
        bool changed = false;
    };

    static Section sectionOf(std::string_view line);
    static Setting checked(const Section& section, std::string_view key, std::string_view value);
    static std::string withSetting(std::string_view text, const Setting& setting);

    std::vector<Setting> settings_;
};

}  // namespace fl::hands
