#include "lambdavr/game/avatar/hands/haptics.h"

#include <algorithm>
#include <utility>

#include "lambdavr/game/avatar/hands/inventory.h"
#include "lambdavr/game/client/effects/message_reader.h"
#include "lambdavr/game/client/entities/roster.h"

namespace fl::hands {
namespace {

// The longest that the host's answer is likely to take, in seconds.
double hostsDelayOf(const protocol::Snapshot& snapshot) {
    const protocol::Member* self = client::memberIn(snapshot, snapshot.player.index);
    return self != nullptr && self->slot != protocol::kPlayerIndex ? 0.15 + self->pingMs * 0.0015 : 0;
}

}  // namespace

void Haptics::feel(input::Side side, Vibration vibration) {
    Playing& playing = playing_[side];
    if (playing.vibration.seconds <= 0 || vibration.strength >= playing.vibration.strength)
        playing = {vibration, true};
}

void Haptics::feelInBoth(Vibration vibration) {
    feel(input::Left, vibration);
    feel(input::Right, vibration);
}

void Haptics::feelShots(const protocol::Snapshot& snapshot, const Firing& firing) {
    constexpr float kHumSeconds = 0.05f;
    constexpr float kOtherHandShare = 0.6f;
    const protocol::Happenings& happenings = snapshot.happenings;
    const std::vector<std::string>& events = snapshot.level->events;

    // A game without events only animates its weapon. A charged shot comes as the trigger is released.
    bool fired = events.size() <= 1 && std::ranges::count(happenings.messages, abi::message::kWeaponAnimation,
                                                          &protocol::Message::type) != 0;
    for (const protocol::Event& event : happenings.events) {
        if (event.arguments.entity != snapshot.player.index || event.delay > 0) continue;
        fired = events[event.index].find("stop") == std::string::npos;
        humming_ = humming_ && fired;
    }

    // A guest hears late of a shot that it does not predict, and of a launch that it has felt already.
    const double lately = snapshot.time - hostsDelayOf(snapshot);
    if (((firing.buttons | std::exchange(buttonsBefore_, firing.buttons)) & kTriggers) != 0)
        pulledAt_ = snapshot.time;
    fired = fired && pulledAt_ >= lately;
    if (fired) firedAt_ = snapshot.time;
    fired = fired || (firing.launched && firedAt_ <= lately);

    const WeaponProfile& profile = firing.profile;
    humming_ = (humming_ || fired) && profile.hum > 0 && (firing.buttons & kTriggers) != 0;
    if (!fired && !humming_) return;
    const bool alt = (firing.buttons & abi::button::kAttack2) != 0;
    const Vibration vibration = humming_ ? Vibration{kHumSeconds, profile.hum}
                                : alt    ? profile.altPulse.value_or(profile.pulse)
                                         : profile.pulse;
    feel(firing.side, vibration);
    if (firing.twoHanded)
        feel(firing.side == input::Left ? input::Right : input::Left,
             {vibration.seconds, vibration.strength * kOtherHandShare});
}

void Haptics::feelSurroundings(const protocol::Snapshot& snapshot, float seconds) {
    constexpr float kWorstWound = 40;
    constexpr float kFixedPoint = 4096;
    constexpr float kWorstShakeUnits = 16;
    for (const protocol::Message& message : snapshot.happenings.messages) {
        const std::string_view name = nameOf(*snapshot.level, message);
        effects::MessageReader in(message.bytes);
        if (name == "Damage") {
            const int armour = in.byte();
            const auto wound = static_cast<float>(armour + in.byte());
            if (wound > 0) feelInBoth({0.15f, 0.3f + 0.7f * std::min(wound / kWorstWound, 1.0f)});
        } else if (name == "Geiger") {
            radiationUnits_ = in.byte() * 4;
        } else if (name == "ScreenShake") {
            const float units = static_cast<float>(in.word()) / kFixedPoint;
            const float duration = static_cast<float>(in.word()) / kFixedPoint;
            feelInBoth({std::min(duration, 2.0f), units / kWorstShakeUnits});
        }
    }

    // It clicks faster the nearer it is.
    constexpr int kFeltUnits = 400;
    constexpr float kSecondsPerUnit = 0.002f;
    sinceClickSeconds_ += seconds;
    if (radiationUnits_ > 0 && radiationUnits_ < kFeltUnits &&
        sinceClickSeconds_ > 0.08f + static_cast<float>(radiationUnits_) * kSecondsPerUnit) {
        sinceClickSeconds_ = 0;
        feelInBoth({0.015f, 0.2f});
    }
}

std::vector<input::Pulse> Haptics::take(float seconds, float scale) {
    std::vector<input::Pulse> pulses;
    for (const input::Side side : {input::Left, input::Right}) {
        auto& [vibration, fresh] = playing_[side];
        if (std::exchange(fresh, false) && vibration.strength * scale > 0)
            pulses.push_back({side, vibration.seconds, vibration.strength * scale});
        vibration.seconds -= seconds;
    }
    return pulses;
}

}  // namespace fl::hands
