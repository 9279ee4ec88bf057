// What others call the player. Typing is hard in a headset, and the account's name is private, so one is made
// up.
#pragma once

#include <string>

#include "core/console/cvars.h"

namespace fl::menu {

constexpr const char* kNameSetting = "name";
constexpr const char* kNoName = "Player";

// Such as "Amber Fox".
std::string madeUpName();

// The setting, which is first given a made-up name if it has none.
std::string settledName(console::Cvars& cvars);

}  // namespace fl::menu
