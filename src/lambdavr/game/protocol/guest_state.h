// All that a host tells one guest: a snapshot, and what the guest needs in order to predict.
#pragma once

#include "lambdavr/game/protocol/snapshot.h"
#include "lambdavr/game/protocol/weapon_forecast.h"

namespace fl::protocol {

// What a body or a hand must know of an entity, and its state does not say.
struct Traits {
    int32_t serial = 0;
    int32_t className = 0;  // Into LevelInfo::classes.
    int32_t flags = 0;      // Bits of abi::flag.
    int32_t caps = 0;       // Bits of ObjectCaps.
    int32_t dead = 0;
    int32_t ground = 0;  // The door, lift or train that it stands on.
    Vec3 conveyor;       // The velocity that it gives to what stands on it.
};

// How far a guest may still go by other means than the stick. Each command refills it.
struct Allowance {
    static constexpr int32_t kMostStepSixteenths = 120 * 16;
    static constexpr int32_t kMostDashMs = 2000;

    int32_t stepSixteenths = kMostStepSixteenths;  // Of a unit.
    int32_t dashMs = kMostDashMs;

    bool operator==(const Allowance&) const = default;
};

// What the game's movement carries from one command to the next. It crosses exactly.
struct MoveState {
    // In the frame of the carrier. A guest sees that in the past, and so at another place than its host.
    Vec3 origin;
    Vec3 velocity;

    float fallVelocity = 0;
    Vec3 viewOffset;
    Vec3 punchAngles;
    Vec3 baseVelocity;
    Vec3 moveDirection;
    float friction = 0;
    float gravity = 0;
    float maxSpeed = 0;
    float waterJumpMs = 0;
    std::array<float, 4> userFloats{};
    std::array<Vec3, 4> userVectors{};

    int32_t carrier = 0;  // The door, lift or train that the player stands on or has jumped from, or 0.
    int32_t ground = -1;
    int32_t flags = 0;
    int32_t oldButtons = 0;
    int32_t inDuck = 0;
    int32_t duckMs = 0;
    int32_t swimMs = 0;
    int32_t waterLevel = 0;
    int32_t waterType = 0;
    int32_t moveType = 0;
    int32_t life = 0;
    int32_t alive = 0;
    std::array<int32_t, 4> userIntegers{};
    Allowance allowance;

    bool operator==(const MoveState&) const = default;
};

// What movement depends on, and what seldom changes.
struct MoveRules {
    std::array<float, 16> settings{};  // As abi::MoveSettings begins.
    bool footsteps = true;
    std::string physicsInfo;

    bool operator==(const MoveRules&) const = default;
};

// Counters, which a guest cannot miss as it could an event.
struct Tally {
    int32_t placements = 0;  // How often the game has turned the view,
    Vec3 placedAngles;       // and where to.
    int32_t launches = 0;    // Of projectiles.
};

struct GuestState {
    Snapshot snapshot;           // Its player has no origin, angles or turn: `move` and `tally` say those.
    std::vector<Traits> traits;  // One for each of its entities.
    MoveState move;
    MoveRules moveRules;
    Tally tally;
    Weapons weapons{};  // If the guest predicts them.
};

// Which build of which game's code a machine runs.
struct LibraryIdentity {
    std::string fileName;
    uint32_t checksum = 0;
    std::string description;  // What it calls itself.
};

}  // namespace fl::protocol
