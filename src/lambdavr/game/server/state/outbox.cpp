#include "lambdavr/game/server/state/outbox.h"

#include <algorithm>

#include "core/base/log.h"

namespace fl::server::inline FL_WIDTH {
namespace {

// Both can hold text from a map, which the client goes through in every frame.
constexpr size_t kMaxMessageBytes = 4096;  // GoldSrc allows a game's own messages 192.
constexpr size_t kMaxLightStyleLetters = 4096;

constexpr size_t kMaxForJoiners = 256;

}  // namespace

void Outbox::welcome(int slot) {
    listeners_[slot] = {.isGuest = true, .happenings = {.messages = forJoiners_}};
}

protocol::Happenings Outbox::take(int slot) {
    const auto found = listeners_.find(slot);
    return found != listeners_.end() ? std::exchange(found->second.happenings, {}) : protocol::Happenings();
}

bool Outbox::predictsWeapons(int slot) const {
    const auto found = listeners_.find(slot);
    return found != listeners_.end() && found->second.predictsWeapons;
}

void Outbox::beginMessage(abi::Destination destination, int type, const Edict* client) {
    using enum abi::Destination;
    constexpr abi::Destination kUnreliable[] = {Broadcast, Visible, Audible, OneUnreliable};
    destination_ = destination;
    addressee_ = client;
    shared_ = false;
    message_ = {type, {}, std::ranges::count(kUnreliable, destination) == 0};
}

void Outbox::writeInteger(int value, int bytes) {
    for (int place = 0; place < bytes; ++place)
        message_.bytes.push_back(static_cast<uint8_t>(value >> (8 * place)));
}

void Outbox::writeText(std::string_view text) {
    message_.bytes.insert(message_.bytes.end(), text.begin(), text.end());
    message_.bytes.push_back(0);
}

void Outbox::endMessage() {
    using enum abi::Destination;
    const abi::Destination destination = std::exchange(destination_, Spectators);
    if (destination == Spectators || message_.type <= 0) return;
    if (message_.bytes.size() > kMaxMessageBytes)
        return logWarning("the game sent a message of {} bytes, over the limit of {}", message_.bytes.size(),
                          kMaxMessageBytes);
    if (message_.type >= abi::message::kFirstUser) {
        const std::vector<protocol::MessageType>& types = resources_.info().messageTypes;
        const size_t place = message_.type - abi::message::kFirstUser;
        if (place >= types.size())
            return logWarning("the game sent message {} without registering it", message_.type);
        const protocol::MessageType& type = types[place];
        if (type.size >= 0 && std::cmp_not_equal(type.size, message_.bytes.size()))
            return logWarning("the game sent {} bytes in the message {}, which it registered with {}",
                              message_.bytes.size(), type.name, type.size);
    }
    const auto add = [this](protocol::Happenings& happenings) { happenings.messages.push_back(message_); };
    if (destination == Init && forJoiners_.size() < kMaxForJoiners) forJoiners_.push_back(message_);
    if (shared_) {
        const auto isSame = [this](const protocol::Message& other) {
            return other.type == message_.type && other.bytes == message_.bytes;
        };
        tellAll([&](protocol::Happenings& happenings) {
            if (std::ranges::none_of(happenings.messages, isSame)) add(happenings);
        });
    } else if (destination == One || destination == OneUnreliable) {
        tell(addressee_, add);
    } else {
        tellAll(add);
    }
    message_ = {};
}

void Outbox::playSound(const Edict& source, protocol::Sound sound, Cause cause) {
    sound.entity = entities_.indexOf(source);
    sound.origin = source.vars.origin + source.vars.bounds.centre();
    playSound(sound, cause);
}

void Outbox::playSound(const protocol::Sound& sound, Cause cause) {
    for (auto& [slot, listener] : listeners_) {
        if (cause != Cause::Movement || slot != sound.entity || !listener.isGuest)
            listener.happenings.sounds.push_back(sound);
    }
}

void Outbox::playEvent(const Edict* invoker, protocol::Event event) {
    const bool known = event.index > 0 && std::cmp_less(event.index, resources_.info().events.size());
    if (!known || (event.flags & abi::event::kClientOnly)) return;

    abi::EventArguments& arguments = event.arguments;
    if (!isZero(arguments.origin)) arguments.flags |= abi::EventArguments::kHasOrigin;
    if (!isZero(arguments.angles)) arguments.flags |= abi::EventArguments::kHasAngles;
    if (isLive(invoker)) {
        const EntityVars& vars = invoker->vars;
        arguments.entity = entities_.indexOf(*invoker);
        if (isZero(arguments.origin)) arguments.origin = vars.origin;
        if (isZero(arguments.angles))
            arguments.angles = hasAny(vars, flag::kClient) ? vars.viewAngles : vars.angles;
        arguments.velocity = vars.velocity;
        arguments.ducking = hasAny(vars, flag::kDucking);
    }
    for (auto& [slot, listener] : listeners_) {
        const bool isOwn = slot == arguments.entity;
        const bool isPredicted = isOwn && listener.predictsWeapons && (event.flags & abi::event::kNotHost);
        const bool isAnothers =
            !isOwn && entities_.isPlayerSlot(arguments.entity) && (event.flags & abi::event::kHostOnly);
        if (!isPredicted && !isAnothers) listener.happenings.events.push_back(event);
    }
}

void Outbox::notePassingEffects(int entity, int effects) {
    for (auto& [slot, listener] : listeners_)
        if (listener.isGuest) listener.passingEffects[entity] |= effects;
}

void Outbox::setLightStyle(size_t style, std::string_view pattern) {
    if (style < lightStyles.size()) lightStyles[style] = pattern.substr(0, kMaxLightStyleLetters);
}

void Outbox::clear() {
    for (auto& [slot, listener] : listeners_) listener = {listener.isGuest, listener.predictsWeapons};
    lightStyles = {};
    forJoiners_.clear();
    destination_ = abi::Destination::Spectators;
}

}  // namespace fl::server::inline FL_WIDTH
