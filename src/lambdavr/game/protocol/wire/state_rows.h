// What a guest is told sixty times a second, as tables. This is what rounds it, and bounds its indices.
#pragma once

#include <map>

#include "lambdavr/game/protocol/guest_state.h"
#include "lambdavr/game/protocol/wire/rows.h"

namespace fl::wire {

struct StateTables {
    Table own;
    Table members;
    Table weapons;
    Table entities;
};

// The level at one moment, as it reaches a guest.
struct Moment {
    int64_t timeMs = 0;
    uint32_t lastCommand = 0;  // That the host had run.

    protocol::MoveState move;
    protocol::Tally tally;
    int viewEntity = 0;
    abi::ClientData clientData{};  // Without what movement decides.
    protocol::Weapons weapons{};

    std::vector<protocol::Member> members;  // Without their names.
    std::vector<abi::EntityState> entities;
    std::vector<protocol::Traits> traits;
};

StateTables tablesOf(const protocol::GuestState& state, uint32_t lastCommand);

// An entity that goes out of sight keeps its row for a while, marked as away, as it often comes back.
class Departures {
public:
    // `before` is the last table that was written.
    void keepIn(Table& entities, const Table& before, double clockSeconds);

private:
    std::map<int, double> since_;
};

// Throws if they make no sense.
Moment momentOf(const StateTables& tables);

// As for one Table.
StateTables writeChanges(BitWriter& out, const StateTables& before, StateTables now, size_t mostBytes);
StateTables readChanges(BitReader& in, const StateTables& before);

// With its numbers as they would be after crossing.
abi::EntityState rounded(const abi::EntityState& state);

}  // namespace fl::wire
