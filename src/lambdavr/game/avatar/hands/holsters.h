// Four places on the body, at the hips and shoulders, where the player keeps the weapons that they choose.
#pragma once

#include "lambdavr/game/avatar/hands/armoury.h"
#include "lambdavr/game/avatar/hands/gesture.h"
#include "lambdavr/game/avatar/hands/inventory.h"

namespace fl::hands {

class Holsters {
public:
    Holsters(Armoury& armoury, const Inventory& inventory, client::Client& client)
        : armoury_(armoury), inventory_(inventory), client_(client) {}

    // With the weapon hand.
    Deed steer(const Reaching& reaching);
    void cancel() { near_ = gripped_ = std::nullopt; }

    // A game always has a weapon in hand. One that is put away is only hidden, and kept from firing.
    bool isHandBare() const { return !putAway_.empty(); }
    void takeWeaponBack() { putAway_.clear(); }
    void followInventory();

    void show(const Torso& torso, const scene::Rig& rig, client::View& view);
    void mark(const Torso& torso, const scene::Rig& rig, const Marks& marks) const;

    // Throws on bad bytes.
    void recall(const saves::Sections& sections);
    void remember(saves::Sections& sections) const;

private:
    // Released saves depend on this layout.
    struct Holster {
        std::string command;
        WeaponFiles files;

        friend void fields(auto& archive, Holster& holster) {
            archive(holster.command, holster.files.view, holster.files.thirdPerson);
        }
    };

    bool isFilled(size_t index) const { return inventory_.has(holsters_[index].command); }
    bool mayFill(size_t index) const;
    float fillShare() const;
    Deed fill(size_t index);
    Deed draw(size_t index);

    Armoury& armoury_;
    const Inventory& inventory_;
    client::Client& client_;
    std::array<Holster, 4> holsters_;
    std::string putAway_;  // Its command.

    std::optional<size_t> near_;
    std::optional<size_t> gripped_;
    float grippedSeconds_ = 0;
};

}  // namespace fl::hands
