// The files that the code names. The world precaches them all.
#pragma once

#include <array>

namespace fl::range {

namespace sound {
constexpr const char* kAlert = "alert.wav";
constexpr const char* kBeep = "beep.wav";
constexpr const char* kBell = "bell.wav";
constexpr const char* kBlast = "blast.wav";
constexpr const char* kCharge = "charge.wav";
constexpr const char* kChime = "chime.wav";
constexpr const char* kClick = "click.wav";
constexpr const char* kClunk = "clunk.wav";
constexpr const char* kCrack = "crack.wav";
constexpr const char* kCreak = "creak.wav";
constexpr const char* kFanfare = "fanfare.wav";
constexpr const char* kHurt = "hurt.wav";
constexpr const char* kMotor = "motor.wav";
constexpr const char* kReload = "reload.wav";
constexpr const char* kRumble = "rumble.wav";
constexpr const char* kShot = "shot.wav";
constexpr const char* kSplash = "splash.wav";
constexpr const char* kStep = "step.wav";
constexpr const char* kSwing = "swing.wav";
constexpr const char* kWater = "water.wav";
constexpr const char* kWreck = "wreck.wav";
constexpr const char* kZap = "zap.wav";
inline constexpr std::array kAll{kAlert,  kBeep,  kBell,    kBlast, kCharge, kChime,  kClick,  kClunk,
                                 kCrack,  kCreak, kFanfare, kHurt,  kMotor,  kReload, kRumble, kShot,
                                 kSplash, kStep,  kSwing,   kWater, kWreck,  kZap};
}  // namespace sound

namespace model {
constexpr const char* kPistolInHand = "models/v_pistol.mdl";
constexpr const char* kWrenchInHand = "models/v_wrench.mdl";
constexpr const char* kScattergunInHand = "models/v_scattergun.mdl";
constexpr const char* kSplinter = "models/splinter.mdl";
constexpr const char* kScrap = "models/scrap.mdl";
constexpr const char* kBolt = "sprites/bolt.spr";
constexpr const char* kCrawler = "models/crawler.mdl";
constexpr const char* kWarden = "models/warden.mdl";
inline constexpr std::array kAll{kPistolInHand, kWrenchInHand, kScattergunInHand, kSplinter,
                                 kScrap,        kBolt,         kCrawler,          kWarden};

// What players see of each other.
constexpr const char* kPlayer = "models/player.mdl";
constexpr const char* kPistolHeld = "models/p_pistol.mdl";
constexpr const char* kWrenchHeld = "models/p_wrench.mdl";
constexpr const char* kScattergunHeld = "models/p_scattergun.mdl";
inline constexpr std::array kOfPlayers{kPlayer, kPistolHeld, kWrenchHeld, kScattergunHeld};
}  // namespace model

}  // namespace fl::range
