// A level's moments on their way to a guest, in packets that may be lost. Each is written as changes to the
// last that the guest is known to have.
#pragma once

#include <deque>

#include "lambdavr/game/protocol/wire/state_rows.h"

namespace fl::wire {

// Of a moment. It wraps, and is never 0, which means none.
using Sequence = uint16_t;

class StateSender {
public:
    void write(BitWriter& out, StateTables now, double clockSeconds);

    // The guest has that one. Returns when it was written, if this is news.
    std::optional<double> confirm(Sequence sequence);

private:
    struct Sent {
        Sequence sequence = 0;
        double clockSeconds = 0;
        StateTables tables;
    };

    Sent confirmed_;
    std::deque<Sent> unconfirmed_;
    Sequence last_ = 0;
    Departures departures_;
};

class StateReceiver {
public:
    // Throws if the packet makes no sense.
    Moment read(BitReader& in);

    Sequence newest() const { return received_.back().sequence; }

private:
    struct Received {
        Sequence sequence = 0;
        StateTables tables;
    };

    std::deque<Received> received_{1};  // From the last that the host is known to rely on.
};

}  // namespace fl::wire
