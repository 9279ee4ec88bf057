// The players who are on other machines. A slot is theirs until they are dismissed, through level changes,
// loads and new games. All but `library`, `describe` and `dismiss` need a level.
#pragma once

#include "lambdavr/game/protocol/members.h"

namespace fl::console {
struct Command;
}

namespace fl::protocol {
struct GuestState;
struct LibraryIdentity;
struct NumberedCommand;
}  // namespace fl::protocol

namespace fl::server {

class Guests {
public:
    virtual ~Guests() = default;

    // What a guest must run too.
    virtual protocol::LibraryIdentity library() const = 0;

    // Puts a player into the level, and returns their slot. Throws, with words for them, if they cannot come.
    virtual int admit(const std::string& identity, const protocol::Profile& profile) = 0;
    virtual void dismiss(int slot) = 0;

    // For the host's own player too, who is in slot 1.
    virtual void describe(int slot, const protocol::Profile& profile) = 0;
    virtual void notePing(int slot, int ms) = 0;

    // Between the server's frames. What no player could do is cut down to what one could.
    virtual void run(int slot, const protocol::NumberedCommand& command) = 0;

    // A console command. It goes to the game as that player's, or is one of the few that a guest may give.
    virtual void obey(int slot, const console::Command& command) = 0;

    // What they are to be told now. Each happening is reported once. Valid until the next call.
    virtual const protocol::GuestState& capture(int slot) = 0;
};

}  // namespace fl::server
