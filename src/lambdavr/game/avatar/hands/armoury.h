// Knows the weapon in the player's hand: its profile and its fit. It has the console commands that adjust
// them.
#pragma once

#include <map>

#include "core/console/console.h"
#include "lambdavr/game/avatar/hands/fit.h"
#include "lambdavr/game/avatar/hands/surroundings.h"
#include "lambdavr/game/client/entities/held.h"
#include "lambdavr/game/protocol/snapshot.h"

namespace fl::hands {

// The view model's, and the third person's. Either may be empty.
struct WeaponFiles {
    std::string view;
    std::string thirdPerson;

    auto operator<=>(const WeaponFiles&) const = default;
};

struct Weapon {
    std::string name;  // Empty for a bare hand, which has the default profile.
    WeaponProfile profile;
    Fit fit;
    goldsrc::ModelPtr drawn;  // The fit's model without what it hides.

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

    // In hand.
    const Weapon& weapon() const { return *weapon_; }
    const WeaponFiles& files() const { return inHand_; }

    // It is fitted when it is first asked for. Valid until a profile is changed.
    const Weapon& weaponOf(const WeaponFiles& files);

    const GameProfile& game() const { return game_; }

private:
    std::string playersFile() const;
    std::optional<client::Grip> gripOf(const std::string& thirdPerson) const;
    goldsrc::ModelPtr drawnOf(const Fit& fit);
    void set(std::string_view key, std::string_view value);
    void nudge(const console::Command& command);
    void describe() const;

    const goldsrc::FileSystem& files_;
    goldsrc::ModelCache& models_;
    console::Console& console_;
    client::Client& client_;
    Path path_;
    Profiles profiles_;
    GameProfile game_;

    std::map<WeaponFiles, Weapon> fitted_;

    // The front end keeps each for good, so adjusting a grip must not make another.
    std::map<std::pair<goldsrc::ModelPtr, std::vector<bool>>, goldsrc::ModelPtr> trimmed_;

    WeaponFiles inHand_;
    const Weapon* weapon_ = &weaponOf({});
};

}  // namespace fl::hands
