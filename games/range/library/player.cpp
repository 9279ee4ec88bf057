#include "player.h"

#include "movement.h"

namespace fl::range {

void Player::spawn() {
    vars.className = engine.allocateString("player");
    vars.flags = abi::flag::kClient;
    vars.solid = abi::Solid::SlideBox;
    vars.moveType = abi::MoveType::Walk;
    vars.health = vars.maxHealth = 100;
    vars.gravity = vars.friction = 1;
    vars.velocity = Vec3(0);
    vars.viewOffset = Vec3(0, 0, kStandingEyeHeight);

    if (const abi::Edict* start = findEntity(nullptr, "classname", "info_player_start")) {
        vars.origin = start->vars.origin + Vec3(0, 0, 1);
        vars.angles = vars.viewAngles = start->vars.angles;
        vars.fixAngle = abi::FixAngle::Set;
    }
    const Box body = boxOf(abi::PlayerHull::Standing);
    engine.setSize(vars.edict, body.min, body.max);
}

void Player::act() {
    const int pressed = vars.buttons & ~heldButtons_;
    heldButtons_ = vars.buttons;
    if ((pressed & abi::button::kUse) != 0) useWhatIsAhead();
}

// Searches as Half-Life does, because that is the search that the engine steers to the player's hands.
void Player::useWhatIsAhead() const {
    constexpr float kReach = 64;
    float bestCosine = 0.7f;
    Entity* best = nullptr;
    engine.makeVectors(vars.viewAngles);
    for (abi::Edict* found = nullptr;
         (found = unlessWorld(engine.findInSphere(found, vars.origin, kReach))) != nullptr;) {
        Entity* entity = of(found);
        if (entity == nullptr || !entity->usableByHand()) continue;
        const Vec3 towards = entity->vars.worldBounds.centre() - (vars.origin + vars.viewOffset);
        const float cosine = glm::dot(glm::normalize(towards), globals->forward);
        if (cosine > bestCosine) {
            bestCosine = cosine;
            best = entity;
        }
    }
    if (best != nullptr) best->use();
}

RANGE_ENTITY(player, Player)

}  // namespace fl::range
