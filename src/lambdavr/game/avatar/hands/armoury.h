// Knows the weapon in the player's hand: its profile and its fit. It has the console commands that adjust
// them.
#pragma once

#include "core/console/console.h"
#include "lambdavr/game/avatar/hands/fit.h"
#include "lambdavr/game/avatar/hands/surroundings.h"
#include "lambdavr/game/protocol/snapshot.h"

namespace fl::hands {

struct Weapon {
    std::string name;  // Empty for a bare hand, which has the default profile.
    WeaponProfile profile;
    Fit fit;

    bool exists() const { return !name.empty(); }
    bool isGun() const { return exists() && profile.action == Action::Shoot; }
};

class Armoury {
public:
    // Reads the player's profiles.
    explicit Armoury(const avatar::Surroundings& around);
    Armoury(const Armoury&) = delete;
    Armoury& operator=(const Armoury&) = delete;
    ~Armoury();

    // True if the weapon is another than before.
    bool follow(const protocol::Snapshot& snapshot);

    const Weapon& weapon() const { return weapon_; }
    const GameProfile& game() const { return game_; }

private:
    std::string playersFile() const;
    void refit();
    void set(std::string_view key, std::string_view value);
    void nudge(const console::Command& command);
    void describe() const;

    goldsrc::ModelCache& models_;
    console::Console& console_;
    Path path_;
    Profiles profiles_;
    GameProfile game_;

    std::pair<std::string, std::string> modelFiles_;  // The view model's, and the third person's.
    Weapon weapon_;
};

}  // namespace fl::hands
