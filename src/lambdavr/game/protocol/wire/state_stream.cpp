#include "lambdavr/game/protocol/wire/state_stream.h"

#include <algorithm>

#include "core/base/error.h"

namespace fl::wire {
namespace {

constexpr size_t kFullPacketBytes = 6000;

// A second's worth. A guest that confirms none of them goes on being sent changes to the last that it did.
constexpr size_t kMostUnconfirmed = 64;

}  // namespace

void StateSender::write(BitWriter& out, StateTables now, double clockSeconds) {
    const Sent& newest = unconfirmed_.empty() ? confirmed_ : unconfirmed_.back();
    departures_.keepIn(now.entities, newest.tables.entities, clockSeconds);
    if (++last_ == 0) ++last_;
    out.bits(last_, 16);
    out.natural(static_cast<Sequence>(last_ - confirmed_.sequence), 2);
    unconfirmed_.push_back(
        {last_, clockSeconds, writeChanges(out, confirmed_.tables, std::move(now), kFullPacketBytes)});
    if (unconfirmed_.size() > kMostUnconfirmed) unconfirmed_.pop_front();
}

std::optional<double> StateSender::confirm(Sequence sequence) {
    const auto found = std::ranges::find(unconfirmed_, sequence, &Sent::sequence);
    if (found == unconfirmed_.end()) return std::nullopt;
    confirmed_ = std::move(*found);
    unconfirmed_.erase(unconfirmed_.begin(), found + 1);
    return confirmed_.clockSeconds;
}

Moment StateReceiver::read(BitReader& in) {
    const auto sequence = static_cast<Sequence>(in.bits(16));
    const auto base = static_cast<Sequence>(sequence - in.natural(2));
    const auto found = std::ranges::find(received_, base, &Received::sequence);
    if (found == received_.end()) fail("it builds on a packet that never came");
    received_.erase(received_.begin(), found);
    received_.push_back({sequence, readChanges(in, received_.front().tables)});

    // The host has forgotten these too. A few more are kept, for confirmations that are on their way.
    if (received_.size() > 3 * kMostUnconfirmed) received_.erase(received_.begin() + 1);
    return momentOf(received_.back().tables);
}

}  // namespace fl::wire
