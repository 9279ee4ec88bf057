// The model that each player is drawn with, in their colours.
#pragma once

#include <map>

#include "lambdavr/game/client/effects/catalogue.h"
#include "lambdavr/game/client/entities/roster.h"

namespace fl::client::inline FL_WIDTH {

class Wardrobe {
public:
    Wardrobe(effects::Catalogue& models, const Roster& roster) : models_(models), roster_(roster) {}

    struct Outfit {
        const abi::Model* posed;
        const goldsrc::Model* drawn;  // It has the same bones.
        bool isChosen;
    };

    // The player's own choice if the game has that, or else `usual`, or else a dummy: a head on a torso.
    Outfit outfitOf(int slot, const abi::Model* usual);

    // For a hand that a model lacks. Its one bone is the fist.
    const goldsrc::Model& mitten();

private:
    const abi::Model* chosenBy(int slot);
    const abi::Model* dummy();
    const goldsrc::Model* inColours(const goldsrc::Model& model, uint8_t top, uint8_t bottom);

    effects::Catalogue& models_;
    const Roster& roster_;
    std::map<int, std::pair<std::string, const abi::Model*>> chosen_;  // By slot.
    std::map<std::tuple<std::string, uint8_t, uint8_t>, const goldsrc::Model*, std::less<>> coloured_;
    const abi::Model* dummy_ = nullptr;
    const abi::Model* mitten_ = nullptr;
};

}  // namespace fl::client::inline FL_WIDTH
