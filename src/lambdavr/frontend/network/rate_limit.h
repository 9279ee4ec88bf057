// How often something may happen.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

namespace fl::network {

// `perSecond` in the long run, and two seconds' worth at once.
class RateLimit {
public:
    explicit RateLimit(double perSecond) : interval_(1 / perSecond) {}

    bool allows(double now) {
        const double paidUntil = std::max(paidUntil_, now) + interval_;
        if (paidUntil > now + 2) return false;
        paidUntil_ = paidUntil;
        return true;
    }

private:
    double interval_;
    double paidUntil_ = 0;
};

// One address that exceeds its share takes no more than that from the others.
class AddressRateLimit {
public:
    AddressRateLimit(double eachPerSecond, double allPerSecond)
        : unused_(eachPerSecond), all_(allPerSecond) {}

    bool allows(uint32_t ip, double now) {
        if (each_.size() > kMaxAddresses) each_.clear();
        return each_.try_emplace(ip, unused_).first->second.allows(now) && all_.allows(now);
    }

private:
    static constexpr size_t kMaxAddresses = 4096;

    RateLimit unused_;
    RateLimit all_;
    std::map<uint32_t, RateLimit> each_;
};

}  // namespace fl::network
