#include "lambdavr/game/avatar/hands/backpack.h"

#include <algorithm>
#include <utility>

#include "lambdavr/game/client/client.h"
#include "lambdavr/game/server/server.h"

namespace fl::hands {

bool Backpack::follow(bool gripped, const Armoury& armoury, const avatar::Surroundings& around) {
    if (std::exchange(gripped_, gripped) == gripped) return false;
    const bool holdsMelee = armoury.weapon().profile.action == Action::Swing;
    if (std::exchange(drawn_, false) && holdsMelee) around.console.run("lastinv");

    const std::vector<std::string>& weapons = armoury.game().backpack;
    if (!gripped || holdsMelee || weapons.empty()) return false;

    // Not every game keeps its weapons as entities.
    const auto carried = std::ranges::find_if(
        weapons, [&](const std::string& name) { return around.server.arms().carries(name); });
    around.client.selectWeapon(carried != weapons.end() ? *carried : weapons[0]);
    drawn_ = true;
    return true;
}

}  // namespace fl::hands
