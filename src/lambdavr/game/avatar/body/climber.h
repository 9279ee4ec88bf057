// Ladders, by the stick and by hand. The game climbs where the view points, so a wearer who looked round
// would slide off. This faces the ladder for them.
#pragma once

#include "lambdavr/game/avatar/body/body.h"
#include "lambdavr/game/protocol/player_command.h"

namespace fl::avatar {

class Climber {
public:
    // The ladder that a hand at this point in the map could grip.
    static std::optional<server::Ladder> rungAt(const server::Walker& walker, Vec3 hand);

    // Takes the hands, in the map, that grip a ladder. The one that gripped last stays where it is, and
    // moves the player instead. Returns one that has just taken hold.
    std::optional<input::Side> pull(const std::array<std::optional<Vec3>, 2>& hands, server::Walker& walker,
                                    Body& body);

    // Takes over `command` if the player is climbing. `stick` is its move before any steering.
    void steer(protocol::PlayerCommand& command, Vec2 stick, float guideYaw, const server::Footing& footing,
               float seconds);

    bool grips() const { return grip_.has_value(); }

private:
    struct Grip {
        input::Side side;
        float height;
        server::Ladder ladder;
    };

    void chooseUp(Vec2 stick, Vec2 wish, const server::Footing& footing);

    std::optional<Grip> grip_;
    std::array<bool, 2> gripped_{};
    float mantleSeconds_ = 0;  // Left, of climbing on over the top without the stick.

    std::optional<Vec2> up_;  // The way of the stick that climbs.
    Vec2 inward_;
    float crestSeconds_ = 0;  // Left, of pushing on over the top.
};

}  // namespace fl::avatar
