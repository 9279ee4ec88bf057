#include "lambdavr/frontend/menu/player_name.h"

#include <array>
#include <random>

#include "core/base/text.h"

namespace fl::menu {

std::string madeUpName() {
    constexpr std::array kKinds{"Amber", "Bold",   "Brave", "Bright", "Calm",   "Clever", "Copper", "Golden",
                                "Jolly", "Nimble", "Lucky", "Quiet",  "Silver", "Steady", "Swift",  "Wild"};
    constexpr std::array kAnimals{"Badger", "Bear", "Crane", "Falcon", "Fox",   "Gecko", "Hare",  "Heron",
                                  "Lynx",   "Moth", "Otter", "Owl",    "Panda", "Raven", "Tiger", "Wolf"};
    std::random_device random;
    return fl::format("{} {}", kKinds[random() % kKinds.size()], kAnimals[random() % kAnimals.size()]);
}

std::string settledName(console::Cvars& cvars) {
    if (const std::string_view name = trim(cvars.text(kNameSetting)); name.empty() || name == kNoName)
        cvars.set(kNameSetting, madeUpName());
    return cvars.text(kNameSetting);
}

}  // namespace fl::menu
