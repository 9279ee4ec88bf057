#include "player.h"

#include <algorithm>
#include <utility>

#include "assets.h"
#include "deathmatch.h"
#include "message.h"
#include "movement.h"

namespace fl::range {
namespace {

constexpr float kFullHealth = 100;
constexpr int kTorchImpulse = 100;
constexpr int kStartsArmed = 1;  // A flag of info_player_start.

}  // namespace

Player* Player::nearestTo(Vec3 place) {
    Player* nearest = nullptr;
    const auto distanceOf = [&](const Player& player) { return glm::distance(player.vars.origin, place); };
    forEachPlayer([&](Player& player) {
        if (player.alive() && (nearest == nullptr || distanceOf(player) < distanceOf(*nearest)))
            nearest = &player;
    });
    return nearest;
}

void Player::describe(Fields& fields) {
    Entity::describe(fields);
    fields("v_angle", vars.viewAngles);
    fields("view_ofs", vars.viewOffset);
    fields("waterlevel", vars.waterLevel);
    fields("weapons", vars.weapons);
    fields.text("viewmodel", vars.viewModel);
    fields("buttons", heldButtons_);
    weapons.describe(fields);
    fields("course", courseSeconds_);
    fields("end", secondsToEnd_);
}

void Player::spawn() {
    vars.className = engine.allocateString("player");
    vars.flags = abi::flag::kClient;
    vars.solid = abi::Solid::SlideBox;
    vars.moveType = abi::MoveType::Walk;
    vars.health = kFullHealth;
    vars.life = abi::Life::Alive;
    secondsDead_ = 0;
    weapons = {};
    vars.weapons = 0;
    vars.velocity = Vec3(0);
    vars.viewOffset = Vec3(0, 0, kStandingEyeHeight);
    vars.bounds = boxOf(abi::PlayerHull::Standing);

    if (const Entity* start = findEntity("classname", "info_player_start")) {
        vars.origin = start->vars.origin + Vec3(0, 0, 1);
        vars.viewAngles = start->vars.angles;
        for (const Weapon weapon : {Weapon::Wrench, Weapon::Pistol})
            if (isDeathmatch() || start->vars.spawnFlags & kStartsArmed) weapons.give(vars, weapon);
    }
    if (!isDeathmatch()) return;
    vars.origin = findArenaStart(*this);
    forEachPlayer(sendScore);
}

void Player::appear() {
    vars.model = globals->maxClients > 1 ? engine.allocateString(model::kPlayer) : 0;
    vars.takeDamage = 1;
    Entity::appear();
    vars.angles = vars.viewAngles;
    vars.fixAngle = abi::FixAngle::Set;
}

void Player::act() {
    const int pressed = vars.buttons & ~heldButtons_;
    heldButtons_ = vars.buttons;
    if (globals->maxClients > 1) pose();
    if (!alive()) return awaitRetry(pressed);

    if (globals->coop != 0) forEachPlayer([this](const Player& other) { weapons.share(vars, other.vars); });
    if (std::exchange(vars.impulse, 0) == kTorchImpulse) {
        vars.effects ^= abi::effect::kDimLight;
        play(abi::Channel::Item, sound::kClick, 0.5f);
    }
    engine.makeVectors(vars.viewAngles);
    weapons.handle(*this, pressed);
    if (vars.buttons & abi::button::kUse) useWhatIsAhead(pressed & abi::button::kUse);
    forEachEntity([this](Entity& entity) { entity.sense(*this); });
    updateHud();

    if (secondsToEnd_ == 0) courseSeconds_ += globals->frameTime;
    if (secondsToEnd_ > 0) {
        secondsToEnd_ -= globals->frameTime;
        if (secondsToEnd_ <= 0) engine.endSection("_oem_end_training");
    }
}

// Not at once, or the last shot of a fight would skip its end.
void Player::awaitRetry(int pressed) {
    constexpr float kLeastSeconds = 1;
    updateHud();
    secondsDead_ += globals->frameTime;
    if (secondsDead_ <= kLeastSeconds || pressed == 0) return;
    if (globals->maxClients == 1) return engine.serverCommand("reload\n");
    spawn();
    appear();
}

void Player::pose() {
    using enum PlayerAnimation;
    constexpr float kLeastWalkingSpeed = 10;
    const bool ducks = (vars.flags & abi::flag::kDucking) != 0;
    const bool moves = glm::length(Vec2(vars.velocity)) > kLeastWalkingSpeed;
    const auto sequence = static_cast<int>(!alive() ? Die : ducks ? Crouch : Stand);
    if (std::exchange(vars.sequence, sequence) != sequence) vars.animationTime = globals->time;
    vars.gaitSequence = !alive() ? 0 : !moves ? sequence : static_cast<int>(ducks ? Crawl : Walk);
    vars.weaponModel = alive() ? engine.allocateString(weapons.heldModel()) : 0;
}

// Searches as Half-Life does, because that is the search that the engine steers to the player's hands.
void Player::useWhatIsAhead(bool pressedNow) {
    constexpr float kReach = 64;
    float bestCosine = 0.7f;
    Entity* best = nullptr;
    for (abi::Edict* found = nullptr;
         (found = unlessWorld(engine.findInSphere(found, vars.origin, kReach))) != nullptr;) {
        Entity* entity = Entity::of(found);
        if (entity == nullptr || entity->handling() == Handling::None) continue;
        const Vec3 towards = entity->vars.worldBounds.centre() - (vars.origin + vars.viewOffset);
        const float cosine = glm::dot(glm::normalize(towards), globals->forward);
        if (cosine > bestCosine) {
            bestCosine = cosine;
            best = entity;
        }
    }
    if (best != nullptr && (pressedNow || best->handling() == Handling::Hold)) best->useByHand(*this);
}

void Player::hurt(float damage, Vec3 source) {
    if (!alive() || (vars.flags & abi::flag::kGodMode) != 0) return;
    vars.health = std::max(vars.health - damage, 0.0f);
    play(abi::Channel::Voice, sound::kHurt, 1, alive() ? 100 : 50);
    // Armour and health lost, and four bytes for the kind of damage.
    Message("Damage", vars.edict).bytes(0, std::min(damage, kFullHealth), 0, 0, 0, 0).vector(source);
    if (alive()) return;
    vars.life = abi::Life::Dead;
    if (isDeathmatch()) vars.solid = abi::Solid::Not;
    vars.viewModel = 0;
    ++deaths;
}

void Player::hurtBy(Player& attacker, float damage) {
    if (!alive() || vars.takeDamage == 0) return;
    hurt(damage, attacker.vars.origin);
    if (!alive() && isDeathmatch()) scoreKill(attacker, *this);
}

bool Player::heal(float health) {
    if (vars.health >= kFullHealth) return false;
    vars.health = std::min(vars.health + health, kFullHealth);
    return true;
}

void Player::enterRoom(int roomType) {
    if (roomType != roomType_) Message(abi::message::kRoomType, vars.edict).index(roomType);
    roomType_ = roomType;
}

void Player::finish() {
    constexpr float kSecondsToRead = 12;
    play(abi::Channel::Voice, sound::kFanfare);
    secondsToEnd_ = kSecondsToRead;
}

void Player::updateHud() {
    const int seconds = secondsToEnd_ != 0 ? std::min(static_cast<int>(courseSeconds_), 256 * 60 - 1) : 0;
    Status status{.health = static_cast<uint8_t>(std::clamp(vars.health, 0.0f, kFullHealth)),
                  .minutes = static_cast<uint8_t>(seconds / 60),
                  .seconds = static_cast<uint8_t>(seconds % 60)};
    weapons.report(vars, status);
    if (std::exchange(shown_, status) == status) return;
    Message(kStatusMessage, vars.edict)
        .bytes(status.health, status.loaded, status.magazine, status.spare, status.minutes, status.seconds);
}

RANGE_ENTITY(player, Player)

}  // namespace fl::range
