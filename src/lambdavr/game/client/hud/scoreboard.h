// Who is playing, and in deathmatch how they stand. Libraries draw theirs with VGUI, which is never shown.
#pragma once

#include <map>

#include "lambdavr/game/client/hud/canvas.h"
#include "lambdavr/game/protocol/snapshot.h"

namespace fl::hud {

class Scoreboard {
public:
    // Any of the game's messages. It reads ScoreInfo, TeamInfo and TeamScore.
    void receive(std::string_view name, std::span<const uint8_t> bytes);

    // About the origin, with a font of 32 pixels. Returns its size.
    Vec2 draw(Canvas& canvas, const protocol::Snapshot& snapshot) const;

private:
    struct Score {
        int frags = 0;
        int deaths = 0;
    };

    struct Row;

    std::vector<Row> rowsOf(const protocol::Snapshot& snapshot) const;

    std::array<int, 256> deaths_{};  // By slot.
    std::array<std::string, 256> teams_;
    std::map<std::string, Score> teamScores_;  // Of those that are not their players' sum.
};

// Cut short, with dots, where it would be wider.
std::u32string fitted(std::string_view name, const Font& font, int width);

}  // namespace fl::hud
