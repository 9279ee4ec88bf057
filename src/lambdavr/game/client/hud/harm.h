// Shows where damage comes from, and death.
#pragma once

#include <span>

#include "lambdavr/game/client/hud/canvas.h"
#include "lambdavr/game/protocol/members.h"

namespace fl::hud {

class Harm {
public:
    // The game's Damage message.
    void receive(std::span<const uint8_t> message, Vec3 player, float time);

    // Call in each frame.
    void follow(float health, float time);

    bool isDead() const { return diedAt_.has_value(); }
    bool shows() const { return isDead() || !wounds_.empty(); }

    // About the middle of the view, at (0, 0). `input` is what the player presses to go on.
    void draw(Canvas& canvas, const Pose& head, std::string_view input) const;

    scene::Fade veil(const scene::Picture& white) const;

    protocol::Rules rules = protocol::Rules::Alone;  // They say how one goes on.

private:
    struct Wound {
        std::optional<Vec3> source;
        float time;
    };

    void drawWound(Canvas& canvas, const Wound& wound, const Pose& head) const;
    float deathOpacity() const;

    std::vector<Wound> wounds_;
    bool hasLived_ = false;
    std::optional<float> diedAt_;
    float time_ = 0;
};

}  // namespace fl::hud
