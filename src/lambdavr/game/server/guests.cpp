#include "lambdavr/game/server/guests.h"

#include "core/base/error.h"
#include "lambdavr/game/libraries/info_text.h"
#include "lambdavr/game/server/guest_commands.h"
#include "lambdavr/game/server/guest_states.h"
#include "lambdavr/game/server/parts.h"

namespace fl::server::inline FL_WIDTH {
namespace {

class LevelGuests final : public Guests {
public:
    LevelGuests(Engine& engine, Walker& walker, Arms& arms)
        : engine_(engine), commands_(engine, walker, arms) {}

    protocol::LibraryIdentity library() const override { return identityOfLibrary(engine_); }

    int admit(const std::string& /*identity*/, const protocol::Profile& profile) override {
        for (Player& player : engine_.players.all()) {
            if (player.seat != Seat::Empty || !engine_.entities.isPlayerSlot(player.slot)) continue;
            player.seat = Seat::Guest;
            engine_.outbox.listen(player.slot).isGuest = true;
            describe(player.slot, profile);
            if (const std::optional<std::string> refusal = player.join()) {
                dismiss(player.slot);
                fail("the game refused you: {}", *refusal);
            }
            return player.slot;
        }
        fail("the game is full");
    }

    void dismiss(int slot) override {
        Player& player = engine_.players[slot];
        player.leave();
        player.seat = Seat::Empty;
        engine_.outbox.stopListening(slot);
    }

    void describe(int slot, const protocol::Profile& profile) override {
        Player& player = engine_.players[slot];
        libraries::setInfoValue(player.userInfo, "name", profile.name);
        libraries::setInfoValue(player.userInfo, "model", profile.model);
        libraries::setInfoValue(player.userInfo, "cl_lw", profile.predictsWeapons ? "1" : "0");
        engine_.outbox.listen(slot).predictsWeapons = profile.predictsWeapons;
    }

    void notePing(int slot, int ms) override { engine_.players[slot].pingMs = ms; }

    void run(int slot, const protocol::NumberedCommand& command) override {
        if (!engine_.players[slot].joined()) return;
        const Acting acting(engine_.entities, slot);
        commands_.runForGuest(command);
    }

    void obey(int slot, const console::Command& command) override {
        if (!engine_.players[slot].joined()) return;
        const Acting acting(engine_.entities, slot);
        engine_.console.callWith(command,
                                 [&] { engine_.game.call.clientCommand(&engine_.entities.player()); });
    }

    const protocol::GuestState& capture(int slot) override {
        const Acting acting(engine_.entities, slot);
        return states_.capture();
    }

private:
    Engine& engine_;
    GuestCommands commands_;
    GuestStates states_{engine_};
};

}  // namespace

std::unique_ptr<Guests> makeGuests(Engine& engine, Walker& walker, Arms& arms) {
    return std::make_unique<LevelGuests>(engine, walker, arms);
}

}  // namespace fl::server::inline FL_WIDTH
