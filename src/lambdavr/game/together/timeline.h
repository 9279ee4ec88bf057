// The moments that a guest has been sent, and the level at any time between them.
#pragma once

#include <deque>

#include "lambdavr/game/protocol/wire/state_rows.h"

namespace fl::together {

class Timeline {
public:
    // Throws if it is older than the last.
    void add(wire::Moment moment);
    void forgetBefore(int64_t ms);

    // The rest need a moment.
    bool isEmpty() const { return moments_.empty(); }
    const wire::Moment& newest() const { return moments_.back(); }

    // After the newest, things go on as they were going.
    void entitiesAt(int64_t ms, std::vector<abi::EntityState>& states,
                    std::vector<protocol::Traits>& traits) const;
    std::vector<abi::EntityState> pushersAt(int64_t ms) const;
    protocol::Presence presenceAt(int64_t ms, int slot) const;

private:
    // A time, as the last moment before it and a share of the way to another.
    struct Between {
        const wire::Moment& base;
        const wire::Moment& other;
        float share;
    };

    Between around(int64_t ms) const;
    static abi::EntityState stateAt(const Between& time, size_t place);

    std::deque<wire::Moment> moments_;
};

}  // namespace fl::together
