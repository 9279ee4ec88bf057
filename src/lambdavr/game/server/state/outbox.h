// Collects what the game says to each player until their next snapshot.
#pragma once

#include "lambdavr/game/server/state/entities.h"
#include "lambdavr/game/server/state/resources.h"

namespace fl::server::inline FL_WIDTH {

class Outbox {
public:
    struct Listener {
        bool isGuest = false;  // They hear their own steps as they predict them.
        bool predictsWeapons = false;
        protocol::Happenings happenings;

        // By entity: the effects that lasted for one frame. A guest is not told of every frame.
        std::map<int, int> passingEffects;
    };

    Outbox(Entities& entities, const Resources& resources) : entities_(entities), resources_(resources) {}

    // Nothing is kept for a slot that does not listen. Slot 1 does from the start.
    Listener& listen(int slot) { return listeners_[slot]; }
    void welcome(int slot);  // A guest, who first gets the messages that were meant for all who ever join.
    void stopListening(int slot) { listeners_.erase(slot); }
    protocol::Happenings take(int slot);
    bool predictsWeapons(int slot) const;

    // Calls `add` with the happenings of that player, or of each.
    void tell(const Edict* client, const auto& add) {
        if (!client) return;
        if (const auto found = listeners_.find(entities_.indexOf(*client)); found != listeners_.end())
            add(found->second.happenings);
    }
    void tellAll(const auto& add) {
        for (auto& [slot, listener] : listeners_) add(listener.happenings);
    }

    void beginMessage(abi::Destination destination, int type, const Edict* client);
    void shareMessage() { shared_ = true; }  // That which has begun goes to all, and to each only once.
    void writeInteger(int value, int bytes);
    void writeText(std::string_view text);
    void endMessage();

    enum class Cause { Game, Movement };

    // The first is from the middle of the entity.
    void playSound(const Edict& source, protocol::Sound sound, Cause cause = Cause::Game);
    void playSound(const protocol::Sound& sound, Cause cause = Cause::Game);

    // A zero origin or zero angles stand for those of the invoker, which may be null.
    void playEvent(const Edict* invoker, protocol::Event event);

    void notePassingEffects(int entity, int effects);
    void setLightStyle(size_t style, std::string_view pattern);

    // The listeners stay.
    void clear();

    protocol::LightStyles lightStyles;

private:
    Entities& entities_;
    const Resources& resources_;
    std::map<int, Listener> listeners_{{protocol::kPlayerIndex, {}}};
    protocol::Message message_;
    abi::Destination destination_ = abi::Destination::Spectators;
    const Edict* addressee_ = nullptr;
    bool shared_ = false;
    std::vector<protocol::Message> forJoiners_;
};

}  // namespace fl::server::inline FL_WIDTH
