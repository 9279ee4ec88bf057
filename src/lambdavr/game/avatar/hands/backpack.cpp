#include "lambdavr/game/avatar/hands/backpack.h"

#include <algorithm>
#include <utility>

namespace fl::hands {

void selectWeapon(console::Console& console, std::string_view className) {
    console.run('"' + console::quotable(className) + '"');
}

bool Backpack::follow(bool gripped, const Armoury& armoury, const server::Arms& arms,
                      console::Console& console) {
    if (std::exchange(gripped_, gripped) == gripped) return false;
    const bool holdsMelee = armoury.weapon().profile.action == Action::Swing;
    if (std::exchange(drawn_, false) && holdsMelee) console.run("lastinv");

    const std::vector<std::string>& weapons = armoury.game().backpack;
    if (!gripped || holdsMelee || weapons.empty()) return false;

    // Not every game keeps its weapons as entities.
    const auto carried =
        std::ranges::find_if(weapons, [&](const std::string& name) { return arms.carries(name); });
    selectWeapon(console, carried != weapons.end() ? *carried : weapons[0]);
    drawn_ = true;
    return true;
}

}  // namespace fl::hands
