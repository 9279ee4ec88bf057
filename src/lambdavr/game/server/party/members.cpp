#include "lambdavr/game/server/party/members.h"

namespace fl::server::inline FL_WIDTH {

Player* friendOf(Engine& engine, const Player& player) {
    const auto rank = [&](const Player& other) {
        return std::pair(!isAlive(engine, other),
                         glm::distance(other.entity.vars.origin, player.entity.vars.origin));
    };
    Player* best = nullptr;
    for (Player& other : playing(engine))
        if (&other != &player && (!best || rank(other) < rank(*best))) best = &other;
    return best;
}

}  // namespace fl::server::inline FL_WIDTH
