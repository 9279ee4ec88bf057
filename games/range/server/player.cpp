#include "player.h"

#include <algorithm>
#include <cstdio>

#include "assets.h"
#include "effects.h"
#include "movement.h"

namespace fl::range {
namespace {

using abi::Channel;

int bitOf(Weapon weapon) {
    return 1 << static_cast<int>(weapon);
}

Weapon otherThan(Weapon weapon) {
    return weapon == Weapon::Pistol ? Weapon::Wrench : Weapon::Pistol;
}

Vec3 eyeOf(const abi::EntityVars& vars) {
    return vars.origin + vars.viewOffset;
}

void sendBytes(const abi::EntityVars& player, int type, std::initializer_list<int> bytes,
               const char* text = nullptr) {
    engine.beginMessage(abi::Destination::One, type, nullptr, player.edict);
    for (const int byte : bytes) engine.writeByte(byte);
    if (text != nullptr) engine.writeString(text);
    engine.endMessage();
}

// Half-Life's own messages, from which the engine makes its weapon wheel and its wrist display.
constexpr int kNone = 255;

void listWeapon(const abi::EntityVars& player, const char* command, Weapon weapon) {
    const int id = static_cast<int>(weapon);
    engine.beginMessage(abi::Destination::One, engine.registerMessage("WeaponList", -1), nullptr,
                        player.edict);
    engine.writeString(command);
    // Two kinds of ammunition with their limits, the slot, the place in it, the number and flags.
    for (const int byte : {kNone, 0, kNone, 0, id - 1, 0, id, 0}) engine.writeByte(byte);
    engine.endMessage();
}

}  // namespace

void Player::describe(Fields& fields) {
    Entity::describe(fields);
    fields("v_angle", vars.viewAngles);
    fields("view_ofs", vars.viewOffset);
    fields("waterlevel", vars.waterLevel);
    fields("weapons", vars.weapons);
    fields.text("viewmodel", vars.viewModel);
    fields("buttons", heldButtons_);
    fields("weapon", weapon_);
    fields("rounds", rounds_);
    fields("busy", busySeconds_);
    fields("course", courseSeconds_);
    fields("end", secondsToEnd_);
}

void Player::spawn() {
    vars.className = engine.allocateString("player");
    vars.flags = abi::flag::kClient;
    vars.solid = abi::Solid::SlideBox;
    vars.moveType = abi::MoveType::Walk;
    vars.health = 100;
    vars.velocity = Vec3(0);
    vars.viewOffset = Vec3(0, 0, kStandingEyeHeight);
    vars.bounds = boxOf(abi::PlayerHull::Standing);

    if (const Entity* start = findEntity("classname", "info_player_start")) {
        vars.origin = start->vars.origin + Vec3(0, 0, 1);
        vars.viewAngles = start->vars.angles;
    }
}

void Player::appear() {
    Entity::appear();
    vars.angles = vars.viewAngles;
    vars.fixAngle = abi::FixAngle::Set;
}

void Player::act() {
    const int pressed = vars.buttons & ~heldButtons_;
    heldButtons_ = vars.buttons;
    engine.makeVectors(vars.viewAngles);
    handleWeapon(pressed);
    if (vars.buttons & abi::button::kUse) useWhatIsAhead(pressed & abi::button::kUse);
    forEachEntity([this](Entity& entity) { entity.sense(*this); });
    updateHud();

    courseSeconds_ += globals->frameTime;
    if (secondsToEnd_ > 0) {
        secondsToEnd_ -= globals->frameTime;
        if (secondsToEnd_ <= 0) engine.endSection("_oem_end_training");
    }
}

// Searches as Half-Life does, because that is the search that the engine steers to the player's hands.
void Player::useWhatIsAhead(bool pressedNow) const {
    constexpr float kReach = 64;
    float bestCosine = 0.7f;
    Entity* best = nullptr;
    for (abi::Edict* found = nullptr;
         (found = unlessWorld(engine.findInSphere(found, vars.origin, kReach))) != nullptr;) {
        Entity* entity = of(found);
        if (entity == nullptr || entity->handling() == Handling::None) continue;
        const Vec3 towards = entity->vars.worldBounds.centre() - eyeOf(vars);
        const float cosine = glm::dot(glm::normalize(towards), globals->forward);
        if (cosine > bestCosine) {
            bestCosine = cosine;
            best = entity;
        }
    }
    if (best != nullptr && (pressedNow || best->handling() == Handling::Hold)) best->use();
}

bool Player::obey(std::string_view command) {
    if (command == "weapon_wrench") {
        select(Weapon::Wrench);
    } else if (command == "weapon_pistol") {
        select(Weapon::Pistol);
    } else if (command == "lastinv" || command == "invnext" || command == "invprev") {
        select(otherThan(weapon_));
    } else {
        return false;
    }
    return true;
}

void Player::give(Weapon weapon) {
    vars.weapons |= bitOf(weapon);
    play(Channel::Item, sound::kChime, 0.6f);
    select(weapon);
}

void Player::select(Weapon weapon) {
    if (weapon == weapon_ || (vars.weapons & bitOf(weapon)) == 0) return;
    weapon_ = weapon;
    vars.viewModel =
        engine.allocateString(weapon == Weapon::Pistol ? model::kPistolInHand : model::kWrenchInHand);
    animate(Animation::Draw, 0.3f);
}

void Player::animate(Animation animation, float seconds) {
    busySeconds_ = seconds;
    vars.weaponAnimation = static_cast<int>(animation);
    sendBytes(vars, abi::message::kWeaponAnimation, {vars.weaponAnimation, 0});
}

void Player::handleWeapon(int pressed) {
    busySeconds_ = std::max(busySeconds_ - globals->frameTime, 0.0f);
    if (pressed & abi::button::kAttack2) select(otherThan(weapon_));
    if (busySeconds_ > 0) return;

    const bool attacks = vars.buttons & abi::button::kAttack;
    const bool reloads = rounds_ <= 0 || ((vars.buttons & abi::button::kReload) && rounds_ < kMagazineRounds);
    if (weapon_ == Weapon::Wrench && attacks) swing();
    if (weapon_ == Weapon::Pistol && attacks && !reloads) shoot();
    if (weapon_ == Weapon::Pistol && reloads) {
        rounds_ = kMagazineRounds;
        play(Channel::Item, sound::kReload);
        animate(Animation::Reload, 1);
    }
}

void Player::swing() {
    constexpr float kReach = 48;
    animate(Animation::Attack, 0.4f);
    play(Channel::Weapon, strike(kReach) ? sound::kClunk : sound::kSwing, 1, engine.randomInteger(110, 130));
}

void Player::shoot() {
    constexpr float kReach = 4096;
    --rounds_;
    animate(Animation::Attack, 0.25f);
    play(Channel::Weapon, sound::kShot, 1, engine.randomInteger(96, 104));

    // An eye that is off the body's axis has been put at the muzzle by the engine.
    Vec3 muzzle = eyeOf(vars);
    if (Vec2(vars.viewOffset) == Vec2(0))
        muzzle += globals->forward * 20.0f + globals->right * 5.0f - globals->up * 4.0f;
    showFlash(muzzle);
    showTracer(muzzle, strike(kReach).value_or(muzzle + globals->forward * (kReach / 2)));
}

// Returns the point that was hit.
std::optional<Vec3> Player::strike(float reach) const {
    abi::TraceResult trace{};
    engine.traceLine(eyeOf(vars), eyeOf(vars) + globals->forward * reach, abi::trace::kEverything, vars.edict,
                     &trace);
    if (trace.fraction == 1 || engine.pointContents(trace.end) == abi::contents::kSky) return std::nullopt;
    showImpact(trace);
    if (Entity* victim = of(trace.hit)) victim->hit();
    return trace.end;
}

void Player::advise(abi::StringOffset advice) {
    if (secondsToEnd_ == 0) vars.message = advice;
}

void Player::enterRoom(int roomType) {
    if (roomType != roomType_) sendBytes(vars, abi::message::kRoomType, {roomType, 0});
    roomType_ = roomType;
}

void Player::finish() {
    constexpr float kSecondsToRead = 8;
    char advice[64];
    std::snprintf(advice, sizeof advice, "Course complete in %d seconds", static_cast<int>(courseSeconds_));
    advise(engine.allocateString(advice));
    play(Channel::Voice, sound::kFanfare);
    secondsToEnd_ = kSecondsToRead;
}

void Player::updateHud() {
    Status status{.weapon = weapon_, .rounds = static_cast<uint8_t>(rounds_)};
    forEachEntity([&](const Entity& entity) {
        if (entity.vars.health > 0 && entity.is("func_target")) ++status.targetsLeft;
    });
    if (shown_ == std::pair(status, vars.message)) return;
    if (!shown_) {
        listWeapon(vars, "weapon_wrench", Weapon::Wrench);
        listWeapon(vars, "weapon_pistol", Weapon::Pistol);
    }
    if (weapon_ != Weapon::None) {
        sendBytes(vars, engine.registerMessage("CurWeapon", -1),
                  {1, static_cast<int>(weapon_), weapon_ == Weapon::Pistol ? rounds_ : kNone});
    }
    shown_ = {status, vars.message};
    sendBytes(vars, engine.registerMessage(kStatusMessage, -1),
              {static_cast<int>(status.weapon), status.rounds, status.targetsLeft}, textOf(vars.message));
}

RANGE_ENTITY(player, Player)

}  // namespace fl::range
