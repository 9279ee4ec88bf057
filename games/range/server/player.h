// The player, apart from moving: hands, weapons, and what the HUD is told.
#pragma once

#include <optional>

#include "entity.h"

namespace fl::range {

class Player : public Entity {
public:
    using Entity::Entity;

    void describe(Fields& fields) override;
    void spawn() override;
    void appear() override;

    // After each command has moved the player. In VR, the engine aims this with the hand.
    void act();

    // False if it is none of ours.
    bool obey(std::string_view command);

    void give(Weapon weapon);
    void advise(abi::StringOffset advice);
    void enterRoom(int roomType);

    // Shows the time taken, and ends the game a little later.
    void finish();

private:
    // In both view models.
    enum class Animation { Draw, Attack, Reload };

    void useWhatIsAhead(bool pressedNow) const;
    void handleWeapon(int pressed);
    void select(Weapon weapon);
    void animate(Animation animation, float seconds);
    void swing();
    void shoot();
    std::optional<Vec3> strike(float reach) const;
    void updateHud();

    int heldButtons_ = 0;
    Weapon weapon_ = Weapon::None;
    int rounds_ = kMagazineRounds;
    float busySeconds_ = 0;
    float courseSeconds_ = 0;
    float secondsToEnd_ = 0;  // Zero until the finish.

    // What the client has been told. A restored player has told it nothing.
    std::optional<std::pair<Status, abi::StringOffset>> shown_;
    int roomType_ = -1;
};

}  // namespace fl::range
