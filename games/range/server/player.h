// A player, apart from moving and weapons: hands, torch, health, and what the HUD is told.
#pragma once

#include <optional>

#include "weapons.h"

namespace fl::range {

class Player : public Entity {
public:
    using Entity::Entity;

    // Not by its flags or its slot alone: a map or a save can give those to any kind of entity.
    static Player* of(const abi::Edict* edict) { return dynamic_cast<Player*>(Entity::of(edict)); }

    // Of the living. Null if there is none.
    static Player* nearestTo(Vec3 place);

    void describe(Fields& fields) override;
    void spawn() override;
    void appear() override;

    // After each command has moved the player. In VR, the engine aims this with the hand.
    void act();

    bool alive() const { return vars.health > 0; }
    void hurt(float damage, Vec3 source);
    void hurtBy(Player& attacker, float damage);

    // False if there is no need.
    bool heal(float health);

    void enterRoom(int roomType);

    // Stops the clock, and ends the game a little later.
    void finish();

    Weapons weapons;
    int deaths = 0;

private:
    void useWhatIsAhead(bool pressedNow);
    void awaitRetry(int pressed);
    void updateHud();
    void pose();

    int heldButtons_ = 0;
    float courseSeconds_ = 0;
    float secondsToEnd_ = 0;  // Zero until the finish.
    float secondsDead_ = 0;

    // What the client has been told. A restored player has told it nothing.
    std::optional<Status> shown_;
    int roomType_ = -1;
};

template <typename Visit>
void forEachPlayer(const Visit& visit) {
    for (int slot = 1; slot <= globals->maxClients; ++slot) {
        if (Player* player = Player::of(engine.entityAtIndex(slot))) visit(*player);
    }
}

}  // namespace fl::range
