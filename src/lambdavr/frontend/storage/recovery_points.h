// Saves that are kept in memory, to go on from if the game fails.
#pragma once

#include <optional>

#include "core/base/files.h"

namespace fl::saves {

class RecoveryPoints {
public:
    // The last two are kept, so neither is ever more than twice this old.
    static constexpr double kIntervalSeconds = 14;

    struct Point {
        Bytes game;              // By encodeGame.
        double playSeconds = 0;  // Since it was made.
    };

    // For a new game or a load. The first point is due at once.
    void forget();

    void play(double seconds);

    // True once for each point that should be made.
    bool takeTurn();
    void add(Bytes game);

    // For a library that does not survive being saved.
    void makeNoMore() { stopped_ = true; }

    // After a failure: the newest, unless the game has failed before since that was made, as it may then hold
    // the cause. Null if there is none.
    const Point* chooseAfterFailure();

    const Point* newest() const { return newest_ ? &*newest_ : nullptr; }

    // The game has gone back to the newest.
    void rewind();

private:
    std::optional<Point> newest_;
    std::optional<Point> older_;
    double secondsToNext_ = 0;
    bool newestWasTried_ = false;
    bool stopped_ = false;
};

}  // namespace fl::saves
