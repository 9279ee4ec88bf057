// Collects what the game says to the client until the next snapshot. There is one player and no network,
// so nothing is dropped for being far away.
#pragma once

#include "lambdavr/game/server/state/entities.h"
#include "lambdavr/game/server/state/resources.h"

namespace fl::server::inline FL_WIDTH {

class Outbox {
public:
    Outbox(Entities& entities, const Resources& resources) : entities_(entities), resources_(resources) {}

    void beginMessage(abi::Destination destination, int type, const Edict* client);
    void writeInteger(int value, int bytes);
    void writeText(std::string_view text);
    void endMessage();

    // From the middle of the entity.
    void playSound(const Edict& source, protocol::Sound sound);

    // A zero origin or zero angles stand for those of the invoker, which may be null.
    void playEvent(const Edict* invoker, protocol::Event event);

    void setLightStyle(size_t style, std::string_view pattern);

    void clear();

    protocol::Happenings happenings;
    protocol::LightStyles lightStyles;

private:
    Entities& entities_;
    const Resources& resources_;
    protocol::Message message_;
    bool forPlayer_ = false;
};

}  // namespace fl::server::inline FL_WIDTH
