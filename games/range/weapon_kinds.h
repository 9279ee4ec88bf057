// The weapons. The client knows them too, so that a guest's attack need not wait for the host.
#pragma once

#include <cstdint>
#include <iterator>

#include "server/assets.h"

namespace fl::range {

// With several players, this shows and sounds an attack. Its first integer is the weapon.
constexpr const char* kAttackEvent = "events/attack.sc";

enum class Weapon : uint8_t { None, Wrench, Pistol, Scattergun };

struct WeaponKind {
    const char* command = "";
    const char* model = "";
    const char* heldModel = "";
    const char* sound = "";
    int magazine = 0;
    int damage = 0;
    int pellets = 1;
    float spread = 0;  // Sideways, for each unit forward.
    float reach = 4096;
    float seconds = 0;
};

// By Weapon.
inline constexpr WeaponKind kWeaponKinds[] = {
    {},
    {"weapon_wrench", model::kWrenchInHand, model::kWrenchHeld, sound::kSwing, 0, 4, 1, 0, 48, 0.4f},
    {"weapon_pistol", model::kPistolInHand, model::kPistolHeld, sound::kShot, 8, 2, 1, 0, 4096, 0.25f},
    {"weapon_scattergun", model::kScattergunInHand, model::kScattergunHeld, sound::kBlast, 4, 1, 9, 0.07f,
     4096, 0.7f},
};
constexpr int kWeaponCount = std::size(kWeaponKinds);

inline const WeaponKind& kindOf(Weapon weapon) {
    return kWeaponKinds[static_cast<int>(weapon) % kWeaponCount];
}

}  // namespace fl::range
