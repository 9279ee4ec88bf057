// The holsters, the belt and the taking of items, together. Each begins with a squeeze, which then means
// nothing else until it is let go.
#pragma once

#include "lambdavr/game/avatar/controls/intent.h"
#include "lambdavr/game/avatar/hands/belt.h"
#include "lambdavr/game/avatar/hands/collector.h"
#include "lambdavr/game/avatar/hands/haptics.h"
#include "lambdavr/game/avatar/hands/holsters.h"

namespace fl::hands {

class Gestures {
public:
    Gestures(const avatar::Surroundings& around, Armoury& armoury, const Inventory& inventory,
             Haptics& haptics);

    struct Frame {
        const std::array<TrackedHand, 2>& hands;
        const scene::Rig& rig;
        Pose head;  // On the stage.
        input::Side weaponHand = input::Right;
        std::array<bool, 2> isNearUsable{};
        float seconds = 0;
    };

    // Takes the squeezes that it acts on out of `wishes`, and adds reloading to `buttons`.
    void steer(const Frame& frame, avatar::HandWishes& wishes, uint16_t& buttons);

    // Forgets the level's entities. A grip that is still squeezed must be let go first.
    void rest();

    Holsters& holsters() { return holsters_; }
    const Holsters& holsters() const { return holsters_; }
    bool hasClaimed(input::Side side) const { return claimed_[side]; }
    bool isMagazineHeld() const { return belt_.isMagazineHeld(); }

    // `otherHand` is empty while that is not tracked.
    void show(const scene::Rig& rig, const std::optional<client::Fist>& otherHand, bool highlights,
              client::View& view);
    void mark(const Marks& marks) const;

private:
    void steerWeaponHand(const Reaching& reaching, input::Side side, bool fires);
    void steerOtherHand(const Reaching& reaching, input::Side side, const TrackedHand& weaponHand);
    void collect(Reaching reaching, input::Side side, bool mayPull);
    void note(input::Side side, Deed deed);

    console::Cvars& cvars_;
    server::Arms& arms_;
    Armoury& armoury_;
    const Inventory& inventory_;
    Haptics& haptics_;
    const console::Cvar& hasHolsters_;
    const console::Cvar& takes_;
    const console::Cvar& pulls_;
    const console::Cvar& reloads_;

    Torso torso_;
    Holsters holsters_;
    Belt belt_;
    std::array<Collector, 2> collectors_;
    std::array<bool, 2> squeezed_{true, true};
    std::array<bool, 2> claimed_{};
    std::optional<scene::Rig> shownIn_;
};

}  // namespace fl::hands
