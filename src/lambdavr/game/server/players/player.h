// One player: joining a level, and the course of each of their commands through the library.
#pragma once

#include "lambdavr/game/protocol/guest_state.h"
#include "lambdavr/game/server/players/aim_window.h"
#include "lambdavr/game/server/players/attacks.h"
#include "lambdavr/game/server/players/player_movement.h"
#include "lambdavr/game/server/players/use_search.h"

namespace fl::server::inline FL_WIDTH {

// Who has a slot. It outlasts the level.
enum class Seat { Empty, Own, Guest, StandIn };

class Player : public libraries::Shared {
public:
    struct Parts {
        Game& game;
        Entities& entities;
        Collision& collision;
        Contacts& contacts;
        PlayerMovement& movement;
        Attacks& attacks;
    };

    Player(int index, const Parts& parts);

    // Spawns the player, unless they have been restored. If the game refuses, this returns its reason.
    std::optional<std::string> join();
    void joinReplica() { joined_ = true; }
    void leave();
    bool joined() const { return joined_; }

    // For the length of Game::step, which is whole milliseconds. A guest has chosen the seed.
    void run(const protocol::PlayerCommand& command, std::optional<uint32_t> seed = {});

    // The head aims and uses again.
    void lowerHands();

    // Holds an impulse for the next command that the game sees.
    void sendImpulse(uint8_t impulse) { impulse_ = impulse; }

    void place(Vec3 origin, std::optional<Vec3> viewAngles);

    // What the game has done to the view since the last call.
    std::optional<protocol::ForcedTurn> takeForcedTurn();

    // What the player looks through: null for their own eyes.
    Edict* camera() const { return isLive(camera_) && camera_ != &entity ? camera_ : nullptr; }
    void setCamera(Edict* camera) { camera_ = camera; }

    // The door, lift or train that they stand on, or have jumped from. Null if there is none.
    Edict* carrier();
    void setCarrier(Edict* carrier) { carrier_ = carrier; }

    const int slot;
    Edict& entity;
    AimWindow aim;
    UseSearch use;
    char userInfo[abi::kInfoBytes] = "\\name\\Player\\model\\gordon\\cl_lw\\0";
    char physicsInfo[abi::kInfoBytes] = "";

    Seat seat = Seat::Empty;
    protocol::Presence presence;
    protocol::Allowance allowance;
    int pingMs = 0;
    double lagSeconds = 0;  // How far in the past they saw the level, as of their last command.

private:
    Vec3 viewAnglesFor(const protocol::PlayerCommand& command) const;

    // A player whom the game has frozen, as a camera does, can only look round.
    abi::UserCommand userCommandFor(const protocol::PlayerCommand& command);

    void predict(const abi::UserCommand& command);
    void runWeapons();

    Game& game_;
    Entities& entities_;
    Contacts& contacts_;
    PlayerMovement& movement_;
    Attacks& attacks_;
    Edict* camera_ = nullptr;
    Edict* carrier_ = nullptr;
    double lastTriggerTime_ = 0;
    uint8_t impulse_ = 0;
    bool joined_ = false;
};

}  // namespace fl::server::inline FL_WIDTH
