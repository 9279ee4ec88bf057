// The one client: joining a level, and the course of each of its commands through the library.
#pragma once

#include "lambdavr/game/protocol/player_command.h"
#include "lambdavr/game/server/players/aim_window.h"
#include "lambdavr/game/server/players/player_movement.h"
#include "lambdavr/game/server/players/use_search.h"

namespace fl::server::inline FL_WIDTH {

class Player {
public:
    Player(Game& game, Entities& entities, Contacts& contacts, PlayerMovement& movement, AimWindow& aim,
           UseSearch& use)
        : game_(game), entities_(entities), contacts_(contacts), movement_(movement), aim_(aim), use_(use) {}

    // Spawns the player, unless they have been restored. Raises a fault if the game refuses.
    void join();
    void leave();
    bool joined() const { return joined_; }

    // For the length of Game::step, which is whole milliseconds.
    void run(const protocol::PlayerCommand& command);

    // The head aims and uses again.
    void lowerHands();

    // Holds an impulse for the next command that the game sees.
    void sendImpulse(uint8_t impulse) { impulse_ = impulse; }

    void place(Vec3 origin, std::optional<Vec3> viewAngles);

    // What the game has done to the view since the last call.
    std::optional<protocol::ForcedTurn> takeForcedTurn();

    // What the player looks through: null for their own eyes.
    Edict* camera() const { return isLive(camera_) && camera_ != &entities_.player() ? camera_ : nullptr; }
    void setCamera(Edict* camera) { camera_ = camera; }

    char userInfo[abi::kInfoBytes] = "\\name\\Player\\model\\gordon\\cl_lw\\0";

private:
    Vec3 viewAnglesFor(const protocol::PlayerCommand& command) const;

    // A player whom the game has frozen, as a camera does, can only look round.
    abi::UserCommand userCommandFor(const protocol::PlayerCommand& command);

    Game& game_;
    Entities& entities_;
    Contacts& contacts_;
    PlayerMovement& movement_;
    AimWindow& aim_;
    UseSearch& use_;
    Edict* camera_ = nullptr;
    uint8_t impulse_ = 0;
    bool joined_ = false;
};

}  // namespace fl::server::inline FL_WIDTH
