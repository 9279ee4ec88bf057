// The files that the code names. The world precaches them all.
#pragma once

#include <array>

namespace fl::range {

namespace sound {
constexpr const char* kBeep = "beep.wav";
constexpr const char* kBell = "bell.wav";
constexpr const char* kChime = "chime.wav";
constexpr const char* kClunk = "clunk.wav";
constexpr const char* kCrack = "crack.wav";
constexpr const char* kCreak = "creak.wav";
constexpr const char* kFanfare = "fanfare.wav";
constexpr const char* kMotor = "motor.wav";
constexpr const char* kReload = "reload.wav";
constexpr const char* kRumble = "rumble.wav";
constexpr const char* kShot = "shot.wav";
constexpr const char* kSplash = "splash.wav";
constexpr const char* kStep = "step.wav";
constexpr const char* kSwing = "swing.wav";
constexpr const char* kWater = "water.wav";
inline constexpr std::array kAll{kBeep,   kBell,   kChime, kClunk,  kCrack, kCreak, kFanfare, kMotor,
                                 kReload, kRumble, kShot,  kSplash, kStep,  kSwing, kWater};
}  // namespace sound

namespace model {
constexpr const char* kPistolInHand = "models/v_pistol.mdl";
constexpr const char* kWrenchInHand = "models/v_wrench.mdl";
constexpr const char* kSplinter = "models/splinter.mdl";
inline constexpr std::array kAll{kPistolInHand, kWrenchInHand, kSplinter};
}  // namespace model

}  // namespace fl::range
