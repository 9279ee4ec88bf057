// Rates, by a clock that is an argument.
#pragma once

#include <algorithm>

namespace fl::together {

// Says in which frames a packet is due: sixty a second, or every frame if there are fewer.
class Cadence {
public:
    bool isDue(double seconds) {
        constexpr double kInterval = 1.0 / 60;
        untilDue_ -= seconds;
        if (untilDue_ > seconds / 2) return false;
        untilDue_ = std::max(untilDue_ + kInterval, 0.0);
        return true;
    }

private:
    double untilDue_ = 0;
};

// So much a second, and up to `most` saved up. The last withdrawal may overdraw it.
class Budget {
public:
    Budget(double perSecond, double most) : perSecond_(perSecond), most_(most), left_(most) {}

    void pass(double seconds) { left_ = std::min(left_ + perSecond_ * seconds, most_); }
    bool hasAny() const { return left_ > 0; }
    void spend(double amount) { left_ -= amount; }

private:
    double perSecond_;
    double most_;
    double left_;
};

}  // namespace fl::together
