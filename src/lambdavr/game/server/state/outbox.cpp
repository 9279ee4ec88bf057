#include "lambdavr/game/server/state/outbox.h"

#include "core/base/log.h"

namespace fl::server::inline FL_WIDTH {
namespace {

// Both can hold text from a map, which the client goes through in every frame.
constexpr size_t kMaxMessageBytes = 4096;  // GoldSrc allows a game's own messages 192.
constexpr size_t kMaxLightStyleLetters = 4096;

}  // namespace

void Outbox::beginMessage(abi::Destination destination, int type, const Edict* client) {
    using enum abi::Destination;
    const bool addressed = destination == One || destination == OneUnreliable;
    forPlayer_ = addressed ? client == &entities_.player() : destination != Spectators;
    message_ = {type, {}};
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
    if (!std::exchange(forPlayer_, false) || message_.type <= 0) return;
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
    happenings.messages.push_back(std::move(message_));
    message_ = {};
}

void Outbox::playSound(const Edict& source, protocol::Sound sound) {
    sound.entity = entities_.indexOf(source);
    sound.origin = source.vars.origin + source.vars.bounds.centre();
    happenings.sounds.push_back(std::move(sound));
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
    happenings.events.push_back(event);
}

void Outbox::setLightStyle(size_t style, std::string_view pattern) {
    if (style < lightStyles.size()) lightStyles[style] = pattern.substr(0, kMaxLightStyleLetters);
}

void Outbox::clear() {
    happenings = {};
    lightStyles = {};
    forPlayer_ = false;
}

}  // namespace fl::server::inline FL_WIDTH
