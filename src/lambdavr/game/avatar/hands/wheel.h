// The weapon wheel: a ring of the player's weapons on the HUD, of which a small move of the hand picks one.
#pragma once

#include "lambdavr/game/avatar/hands/inventory.h"
#include "lambdavr/game/avatar/hands/sign.h"

namespace fl::hands {

class Wheel {
public:
    // Both poses are on the stage. The icons that it loads come with the client's next scene.
    Wheel(std::vector<CarriedWeapon> weapons, const Pose& head, const Pose& hand, client::Client& client);

    // True if the choice has changed.
    bool follow(const Pose& hand);

    // Null while the hand is in the middle.
    const CarriedWeapon* choice() const { return choice_ < weapons_.size() ? &weapons_[choice_] : nullptr; }

    void draw(Sign sign, scene::Hud& hud) const;

private:
    void drawWeapon(Sign& sign, size_t index) const;
    void drawHub(Sign& sign) const;

    std::vector<CarriedWeapon> weapons_;  // Clockwise from the top.
    std::vector<Sign::Icon> icons_;
    Pose toWheel_;  // From the stage.
    Vec2 cursor_;   // Within the unit circle, with y downward.
    size_t choice_ = SIZE_MAX;
};

}  // namespace fl::hands
