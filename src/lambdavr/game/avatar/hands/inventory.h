// What the player carries, overheard from the messages that a game sends to its HUD.
#pragma once

#include "lambdavr/game/protocol/snapshot.h"

namespace fl::hands {

// The name that the game registered for it, or empty.
std::string_view nameOf(const protocol::LevelInfo& level, const protocol::Message& message);

struct CarriedWeapon {
    std::string command;  // "weapon_shotgun", which selects it.
    bool inHand = false;
    std::optional<int> loaded{};
    std::optional<int> spare{};
    std::optional<int> alternate{};

    bool isEmpty() const { return spare == 0 && loaded.value_or(0) == 0 && alternate.value_or(0) == 0; }
    std::string title() const;       // "SHOTGUN"
    std::string ammunition() const;  // "8 | 24", or empty.
};

class Inventory {
public:
    // Call for every snapshot that has a level.
    void follow(const protocol::Snapshot& snapshot);

    // In the order of the game's own menu.
    std::vector<CarriedWeapon> weapons() const;

    // By their commands.
    bool has(std::string_view weapon) const;
    std::string_view inHand() const {
        return inHand_ < kinds_.size() ? kinds_[inHand_].command : std::string_view();
    }

    // The weapon in hand has a magazine, and there are rounds for it.
    bool mayReload() const;

    int health() const { return health_; }
    int armour() const { return armour_; }

private:
    static constexpr uint8_t kNone = 255;

    struct Kind {
        std::string command;
        std::array<uint8_t, 2> ammunition{};
        std::pair<int, int> place;
    };

    void read(std::string_view name, const protocol::Message& message);

    uint32_t serial_ = 0;
    std::array<Kind, 32> kinds_;  // By their bit in `owned_`.
    uint32_t owned_ = 0;
    size_t inHand_ = kNone;
    std::array<std::optional<int>, 32> loaded_;
    std::array<uint8_t, 256> stocks_{};
    int health_ = 0;
    int armour_ = 0;
};

}  // namespace fl::hands
