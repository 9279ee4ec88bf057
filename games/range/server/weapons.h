// What the player carries, and what it does.
#pragma once

#include <optional>

#include "entity.h"

namespace fl::range {

enum class Weapon : uint8_t { None, Wrench, Pistol, Scattergun };

// Part of the player, whose `vars` each method takes.
class Weapons {
public:
    void describe(Fields& fields);

    void give(abi::EntityVars& vars, Weapon weapon);

    // Gives those that another has found.
    void share(abi::EntityVars& vars, const abi::EntityVars& finder);

    // False if there is no room for more.
    bool addShells();

    // False if it is none of theirs.
    bool obey(abi::EntityVars& vars, std::string_view command);

    // Each frame, with the view's vectors made. `pressed` has the buttons that have just gone down.
    void handle(Player& player, int pressed);

    // Tells the engine of what has changed, and fills in the HUD's share.
    void report(const abi::EntityVars& vars, Status& status);

    // As others see it.
    const char* heldModel() const;

private:
    void select(abi::EntityVars& vars, Weapon weapon);
    void cycle(abi::EntityVars& vars, int by);
    void animate(abi::EntityVars& vars, WeaponAnimation animation, float seconds);
    void attack(Player& player);
    void reload(Entity& player);
    int& loaded() { return weapon_ == Weapon::Scattergun ? shells_ : rounds_; }

    Weapon weapon_ = Weapon::None;
    Weapon last_ = Weapon::Wrench;
    int rounds_ = 8;  // The pistol never runs out of spare ones.
    int shells_ = 4;
    int spareShells_ = 4;
    float busySeconds_ = 0;
    bool wantsReload_ = false;  // A gesture asks only briefly, perhaps while the gun is busy.

    // The weapon, its rounds and the spare shells as the engine has them. A restored player has told nothing.
    std::optional<glm::ivec3> told_;
};

}  // namespace fl::range
