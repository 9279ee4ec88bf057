#include "support/network/relay.h"

namespace fl::test {

using network::Address;

void DelayLine::put(Carried carried, const Conditions& conditions, double now) {
    const auto chance = [this] { return static_cast<double>(random_()) / 0x1p32; };
    if (chance() < conditions.loss) return;
    waiting_.emplace(now + conditions.delaySeconds + (2 * chance() - 1) * conditions.jitterSeconds,
                     std::move(carried));
}

std::optional<DelayLine::Carried> DelayLine::takeDue(double now) {
    if (waiting_.empty() || waiting_.begin()->first > now) return std::nullopt;
    return std::move(waiting_.extract(waiting_.begin()).mapped());
}

Relay::Relay(std::string_view host, const Conditions& conditions, uint32_t seed)
    : host_(network::parseInvitation(host)),
      conditions_(conditions),
      line_(seed),
      forGuests_({network::kLoopback, 0}),
      thread_([this](const std::stop_token& stop) {
          for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) carry();
      }) {}

std::string Relay::invitation() const {
    return network::Invitation{{{network::kLoopback, forGuests_.port()}}, host_.hostKey, host_.secret}.text();
}

void Relay::change(const Conditions& conditions) {
    const std::scoped_lock lock(mutex_);
    conditions_ = conditions;
}

void Relay::carry() {
    const std::scoped_lock lock(mutex_);
    const Address host = host_.addresses.back();  // The first may be a router's.
    const double now = network::secondsNow();
    const auto put = [&](const Address& from, const Address& to, ByteSpan bytes) {
        line_.put({from, to, Bytes(bytes.begin(), bytes.end())}, conditions_, now);
        (to == host ? bytesUp_ : bytesDown_) += bytes.size();
    };
    while (const auto datagram = forGuests_.receive()) put(datagram->from, host, datagram->bytes);
    for (auto& [guest, socket] : forHost_) {
        while (const auto datagram = socket.receive()) put(host, guest, datagram->bytes);
    }
    while (const auto carried = line_.takeDue(now))
        (carried->to == host ? forHost_[carried->from] : forGuests_).send(carried->to, carried->bytes);
}

}  // namespace fl::test
