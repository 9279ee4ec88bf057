// The player's corrections to how weapons are held. The game reads the file, and the front end writes it.
#pragma once

#include <cstddef>

namespace fl::saves {

constexpr const char* kWeaponProfileFile = "vr-weapons.ini";  // In the game's folder under the home folder.
constexpr size_t kMaxWeaponProfileBytes = 256 << 10;

}  // namespace fl::saves
