#include "lambdavr/game/server/guests.h"

#include "lambdavr/game/server/guest_commands.h"
#include "lambdavr/game/server/guest_states.h"
#include "lambdavr/game/server/parts.h"
#include "lambdavr/game/server/party/orders.h"
#include "lambdavr/game/server/party/seats.h"

namespace fl::server::inline FL_WIDTH {
namespace {

class LevelGuests final : public Guests {
public:
    LevelGuests(Engine& engine, Walker& walker, Arms& arms)
        : engine_(engine), commands_(engine, walker, arms) {}

    protocol::LibraryIdentity library() const override { return identityOfLibrary(engine_); }

    int admit(const std::string& identity, const protocol::Profile& profile) override {
        return admitGuest(engine_, identity, profile);
    }

    void dismiss(int slot) override { dismissGuest(engine_, engine_.players[slot]); }

    void describe(int slot, const protocol::Profile& profile) override {
        describePlayer(engine_, engine_.players[slot], profile);
    }

    void notePing(int slot, int ms) override { engine_.players[slot].pingMs = ms; }

    void run(int slot, const protocol::NumberedCommand& command) override {
        if (!engine_.players[slot].joined()) return;
        const Acting acting(engine_.entities, slot);
        commands_.runForGuest(command);
    }

    void obey(int slot, const console::Command& command) override {
        obeyGuest(engine_, engine_.players[slot], command);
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
