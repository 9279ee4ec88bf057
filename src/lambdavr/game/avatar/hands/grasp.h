// Using things with either hand. A hand keeps what it took hold of while it stays near, so a valve goes on
// turning as the hand goes round.
#pragma once

#include <array>

#include "lambdavr/game/server/arms.h"

namespace fl::hands {

class Grasp {
public:
    // In the map. Both arrays are by xr::Side.
    struct Reach {
        Vec3 head;
        std::array<std::optional<Vec3>, 2> hands;  // Empty for one that is busy or not tracked.
        std::array<bool, 2> wishes;
    };

    // Returns whether the game is to see "use" held. That slows the player, so it is only with a purpose.
    bool steer(const Reach& reach, const server::Arms& arms, const server::UseRules& rules, float seconds);

    const std::vector<server::EntityHandle>& offered() const { return offered_; }

    // After the game's frame. Returns the hand that has just used something.
    std::optional<size_t> follow(bool searched, bool drivesTrain);

    // For each hand, the entity to highlight, or 0.
    const std::array<int, 2>& fixtures() const { return fixtures_; }

    // For each hand, whether something that is known to be usable is within its reach.
    const std::array<bool, 2>& isNearUsable() const { return isNearUsable_; }

    // Forgets the level's entities. A grip that is still squeezed must be let go first.
    void drop(const std::array<bool, 2>& wishes);

private:
    void begin(size_t side, const std::vector<server::Reachable>& found, bool onTrain);
    void keepOnly(const std::vector<server::Reachable>& found);

    std::array<bool, 2> wishes_{};
    std::array<int, 2> fixtures_{};
    std::array<bool, 2> isNearUsable_{};
    size_t side_ = 0;
    std::vector<server::EntityHandle> offered_;
    bool holds_ = false;
    float pressSecondsLeft_ = 0;  // Until the game has listened.
    bool down_ = false;
    bool drivesTrain_ = false;
};

}  // namespace fl::hands
