// Runs the library's movement code on the acting player, and answers its questions about the bodies nearby.
#pragma once

#include "goldsrc/abi/player_move.h"
#include "lambdavr/game/libraries/move_traces.h"
#include "lambdavr/game/server/physics/contacts.h"

namespace fl::server::inline FL_WIDTH {

class PlayerMovement {
public:
    using Filter = libraries::MoveFilter;

    PlayerMovement(Game& game, Entities& entities, const Resources& resources, Shapes& shapes,
                   Collision& collision, Contacts& contacts);

    // What the library is given. Its functions must be filled in before `initialise`.
    abi::PlayerMove& state() { return *state_; }
    void initialise();

    // Moves the player, and has them touch what they met.
    void run(const abi::UserCommand& command, std::span<const char, abi::kInfoBytes> physicsInfo);

    abi::MoveTrace trace(abi::PlayerHull hull, Vec3 start, Vec3 end, const Filter& filter);

    // The body that the player would be stuck in at `origin`, or -1.
    int bodyAt(Vec3 origin, const Filter& filter);

    void addTouch(int body, abi::MoveTrace trace);

    Box boxOf(abi::PlayerHull hull) const;
    abi::PlayerHull hullInUse() const;

    // Lists the bodies round a point, for the queries above. A command does that for itself.
    void survey(Vec3 centre);

    // The player touches each of these, at its speed of impact.
    void touch(std::span<const abi::MoveTrace> touches);

private:
    void describePlayer(const abi::UserCommand& command);
    void describeBody(const Edict& entity, abi::MoveBody& body) const;
    void applyResult();

    Game& game_;
    Entities& entities_;
    const Resources& resources_;
    Shapes& shapes_;
    Collision& collision_;
    Contacts& contacts_;
    libraries::SharedPtr<abi::PlayerMove> state_ = libraries::makeShared<abi::PlayerMove>();
};

}  // namespace fl::server::inline FL_WIDTH
