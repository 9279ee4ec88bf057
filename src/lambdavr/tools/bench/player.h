// Steps the whole game as --headless does, draws both eyes, and times each side.
#pragma once

#include "lambdavr/frontend/multiplayer.h"
#include "lambdavr/frontend/session.h"
#include "lambdavr/tools/bench/screen.h"

namespace fl::bench {

// What the wearer does in one frame.
struct Move {
    std::string commands;
    float yawDegrees = 0;
    bool fires = false;
};

class Player {
public:
    Player(const goldsrc::FileSystem& files, const frontend::Options& options)
        : game_(files, options, multiplayer_) {}

    // Starts a map with a suit and a pistol, unharmed by monsters and walls, and plays until its fade is
    // over.
    void enter(std::string_view map);

    // One frame of 1/90 s.
    Cost play(const Move& move, Screen& screen);
    void playUnseen(const Move& move);

    link::Report report();
    int gameProcessId() const { return game_.gameProcessId(); }

private:
    frontend::FrameInput tickFor(const Move& move) const;

    frontend::Multiplayer multiplayer_;
    frontend::Session game_;
    bool wantsPhotograph_ = false;
};

}  // namespace fl::bench
