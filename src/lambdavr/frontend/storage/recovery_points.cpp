#include "lambdavr/frontend/storage/recovery_points.h"

namespace fl::saves {

void RecoveryPoints::forget() {
    newest_ = older_ = std::nullopt;
    secondsToNext_ = 0;
}

void RecoveryPoints::play(double seconds) {
    secondsToNext_ -= seconds;
    if (newest_) newest_->playSeconds += seconds;
    if (older_) older_->playSeconds += seconds;
}

bool RecoveryPoints::takeTurn() {
    if (stopped_ || secondsToNext_ > 0) return false;
    secondsToNext_ = kIntervalSeconds;
    return true;
}

void RecoveryPoints::add(Bytes game) {
    older_ = std::exchange(newest_, Point{std::move(game)});
    newestWasTried_ = false;
}

const RecoveryPoints::Point* RecoveryPoints::chooseAfterFailure() {
    if (newestWasTried_ && older_) newest_ = std::exchange(older_, std::nullopt);
    return newest();
}

void RecoveryPoints::rewind() {
    if (older_) older_->playSeconds -= newest_->playSeconds;
    newest_->playSeconds = 0;
    secondsToNext_ = kIntervalSeconds;
    newestWasTried_ = true;
}

}  // namespace fl::saves
