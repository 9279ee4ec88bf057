#include "lambdavr/game/avatar/controls/preferences.h"

#include <algorithm>
#include <cmath>

#include "core/console/cvars.h"
#include "lambdavr/link/controls/bindings.h"

namespace fl::avatar {
namespace {

constexpr auto kSaved = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"vr_weapon_hand", "0"},
    {"vr_move_stick", "0"},
    {"vr_snapturn_angle", "45"},
    {"vr_turn_speed", "120"},
    {"vr_walkdirection", "1"},
    {"vr_teleport", "0"},
    {"vr_comfort_mask", "0"},
    {"vr_seated", "0"},
    {"vr_height", "0"},
    {"vr_enable_crouching", "0.85"},
    {"vr_worldscale", "40"},
    {"vr_controller_ladders", "0"},
});

}  // namespace

void definePreferences(console::Cvars& cvars) {
    for (const auto& [name, text] : kSaved) cvars.define(name, text, console::Cvar::kArchive);
    cvars.define("vr_log_input", "0");
    controls::defineBindings(cvars);
}

Preferences preferencesOf(const console::Cvars& cvars) {
    const auto on = [&](std::string_view name) { return cvars.value(name) != 0; };
    const float crouching = cvars.within("vr_enable_crouching", 0, 1);
    return {.weaponHand = on("vr_weapon_hand") ? input::Left : input::Right,
            .moveStick = on("vr_move_stick") ? input::Right : input::Left,
            .snapDegrees = cvars.within("vr_snapturn_angle", 0, 180),
            .turnDegreesPerSecond = cvars.within("vr_turn_speed", 10, 720),
            .walksByHead = on("vr_walkdirection"),
            .teleports = on("vr_teleport"),
            .vignette = cvars.within("vr_comfort_mask", 0, 1),
            .seated = on("vr_seated"),
            .eyeHeightMetres = cvars.within("vr_height", -3, 3),
            .duckShare = crouching == 1 ? Preferences{}.duckShare : std::min(crouching, 0.95f),
            .unitsPerMetre = cvars.within("vr_worldscale", 20, 80),
            .climbsByHand = on("vr_controller_ladders"),
            .logsInput = on("vr_log_input") || on("developer")};
}

}  // namespace fl::avatar
