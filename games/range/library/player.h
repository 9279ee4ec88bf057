// The player, apart from moving.
#pragma once

#include "entity.h"

namespace fl::range {

class Player : public Entity {
public:
    using Entity::Entity;

    void spawn() override;

    // After each command has moved the player. In VR, the engine aims this with the hand.
    void act();

private:
    void useWhatIsAhead() const;

    int heldButtons_ = 0;
};

}  // namespace fl::range
