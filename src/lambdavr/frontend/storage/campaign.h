// Which playthrough a save belongs to.
#pragma once

#include "lambdavr/link/saves/saved_game.h"

namespace fl::saves {

constexpr std::string_view kRescueSave = "rescue";

struct Campaign {
    std::string pack;      // Empty for the game's own maps.
    std::string firstMap;  // Where it began. Empty for the game's first.

    bool operator==(const Campaign&) const = default;

    // A pack has a quick save and checkpoints of its own: "quick-PACK".
    std::string nameFor(std::string_view save) const;
};

// The game's own, if the save does not say.
Campaign campaignOf(const SavedGame& game);
void setCampaign(SavedGame& game, const Campaign& campaign);

}  // namespace fl::saves
