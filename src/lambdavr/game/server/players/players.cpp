#include "lambdavr/game/server/players/players.h"

#include "lambdavr/game/server/players/lending.h"

namespace fl::server::inline FL_WIDTH {

Players::Players(const Player::Parts& parts) : game_(parts.game), entities_(parts.entities) {
    for (int slot = 1; slot <= protocol::kMaxSlots; ++slot)
        all_.push_back(std::make_unique<Player>(slot, parts));
    all_.front()->seat = Seat::Own;
    game_.think = [this](Edict& entity) { think(entity); };
}

Player* Players::of(const Edict* entity) const {
    const int index = entity ? entities_.indexOf(*entity) : 0;
    return entities_.isPlayerSlot(index) ? &(*this)[index] : nullptr;
}

void Players::think(Edict& entity) {
    if (Player* carrier = of(entity.vars.aimEntity)) {
        const Acting acting(entities_, carrier->slot);  // It is their weapon.
        carrier->aim.open();
        game_.call.think(&entity);
        carrier->aim.close();
    } else if (std::string_view(game_.strings.at(entity.vars.className)).starts_with("func_tank")) {
        thinkAsMountedGun(entity);
    } else {
        game_.call.think(&entity);
    }
}

// It copies its gunner's angles, and only the game knows who that is. The eye stays, because a hostile one
// aims at it.
void Players::thinkAsMountedGun(Edict& gun) const {
    std::array<Vec3, protocol::kMaxSlots + 1> usual;
    for (Player& player : all()) {
        if (const std::optional<Aim>& aim = player.aim.current())
            usual[player.slot] = std::exchange(player.entity.vars.viewAngles, aim->angles);
    }
    game_.call.think(&gun);
    for (Player& player : all()) {
        if (const std::optional<Aim>& aim = player.aim.current())
            restore(player.entity.vars.viewAngles, aim->angles, usual[player.slot]);
    }
}

}  // namespace fl::server::inline FL_WIDTH
