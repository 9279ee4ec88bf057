// A guest's commands on their way, in packets that may be lost. Each is written as changes to the one before,
// and the host takes them only in order.
#pragma once

#include <deque>

#include "lambdavr/game/protocol/wire/command_rows.h"

namespace fl::wire {

// A guest waits when its host is this far behind.
constexpr size_t kMostUnconfirmedCommands = 250;

struct Receipt {
    uint32_t number = 0;  // The host has all up to this one,
    bool lacks = false;   // and has had to pass over later ones.
};

class CommandSender {
public:
    // Returns it numbered and rounded, as the host will read it.
    protocol::NumberedCommand add(const protocol::NumberedCommand& command, Detail detail);

    void write(BitWriter& out);

    // Throws if it is for what was never sent.
    void note(const Receipt& receipt);

private:
    uint32_t newest() const { return receipt_.number + static_cast<uint32_t>(rows_.size()) - 1; }

    Receipt receipt_;
    std::deque<CommandRow> rows_{CommandRow(commandColumns().size())};  // From the last that the host has.

    // Once a packet has been lost, each command goes in as many packets as this has places.
    std::array<uint32_t, 3> lastWritten_{};
    bool repeats_ = false;
};

class CommandReceiver {
public:
    // Appends the new ones, until there are kMostUnconfirmedCommands. Throws if the packet makes no sense.
    void read(BitReader& in, std::deque<protocol::NumberedCommand>& queue);

    const Receipt& receipt() const { return receipt_; }

private:
    Receipt receipt_;
    std::deque<CommandRow> rows_{CommandRow(commandColumns().size())};  // Up to the last that it has.
};

}  // namespace fl::wire
