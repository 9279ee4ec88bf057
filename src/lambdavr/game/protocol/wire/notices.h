// What host and guest tell each other reliably, and so in order.
#pragma once

#include "lambdavr/game/protocol/guest_state.h"
#include "lambdavr/link/saves/sections.h"

namespace fl::wire {

// Raise it with any change to what crosses, or to how a command is carried out.
constexpr uint32_t kVersion = 1;

// An unreliable packet begins with so many bits of its level's serial, and is of no use on another.
constexpr int kLevelBits = 4;

// The first that a host's game says, and says again if it has been restarted.
struct Greeting {
    std::string game;  // Its folder.
    protocol::LibraryIdentity library;
};

// From the host: what has changed since the last. Its parts are taken in this order.
struct Bulletin {
    std::optional<Greeting> greeting;
    std::optional<protocol::LevelInfo> level;   // A new one. No more comes until the guest has entered it.
    std::optional<protocol::LevelInfo> growth;  // What its lists have gained.

    struct Seat {
        int32_t slot = 0;
        saves::Sections surroundings;  // The decals, and what is sounding.
    };
    std::optional<Seat> seat;

    std::optional<protocol::LightStyles> lightStyles;
    std::optional<protocol::Sky> sky;
    std::optional<protocol::MoveRules> moveRules;
    std::optional<std::array<std::string, protocol::kMaxSlots>> infos;  // Of the members, from slot 1.
    Bytes happenings;

    bool isEmpty() const {
        return !greeting && !level && !growth && !seat && !lightStyles && !sky && !moveRules && !infos &&
               happenings.empty();
    }
};

// From a guest.
struct Note {
    static constexpr size_t kMostCommandBytes = 255;

    std::optional<protocol::Profile> profile;
    std::optional<uint32_t> entered;  // The level of that serial.
    std::string command;              // For the game's console.
};

Bytes encode(const Bulletin& bulletin);
Bytes encode(const Note& note);

// They throw if it makes no sense, or is of another version.
Bulletin decodeBulletin(ByteSpan bytes);
Note decodeNote(ByteSpan bytes);

protocol::LevelInfo growthOf(const protocol::LevelInfo& before, const protocol::LevelInfo& now);

// Throws if that takes it past a limit.
void grow(protocol::LevelInfo& level, const protocol::LevelInfo& growth);

}  // namespace fl::wire
