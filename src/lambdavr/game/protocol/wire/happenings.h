// Messages, sounds and events on their way to a guest.
#pragma once

#include "lambdavr/game/protocol/snapshot.h"
#include "lambdavr/game/protocol/wire/bits.h"

namespace fl::wire {

// Moves out those that a guest must not miss. The rest would be of no use late.
protocol::Happenings takeReliable(protocol::Happenings& all);

bool isEmpty(const protocol::Happenings& happenings);

// Those that come after `out` has `mostBytes` are left out.
void write(BitWriter& out, const protocol::Happenings& happenings, const protocol::LevelInfo& level,
           size_t mostBytes);

// Appends them. It leaves out what `level` does not know of yet, and all commands but those for music.
void read(BitReader& in, const protocol::LevelInfo& level, protocol::Happenings& happenings);

}  // namespace fl::wire
