#include "lambdavr/game/protocol/wire/command_stream.h"

#include <algorithm>

#include "core/base/error.h"

namespace fl::wire {
namespace {

// The low bits tell a command from the others that may be on their way.
constexpr int kNumberBits = 10;
constexpr uint32_t kNumberMask = (1u << kNumberBits) - 1;
static_assert(2 * kMostUnconfirmedCommands < kNumberMask / 2);

// With the longest command after it, a packet still fits in one datagram.
constexpr size_t kFullPacketBytes = 400;

}  // namespace

protocol::NumberedCommand CommandSender::add(const protocol::NumberedCommand& command, Detail detail) {
    rows_.push_back(rowOf(command, detail, rows_.back()));
    return commandOf(rows_.back(), newest());
}

void CommandSender::write(BitWriter& out) {
    const uint32_t written = receipt_.lacks ? 0 : repeats_ ? lastWritten_.back() : lastWritten_.front();
    uint32_t last = std::max(receipt_.number, written);
    out.bits(last, kNumberBits);
    for (; last < newest() && out.byteCount() < kFullPacketBytes; ++last) {
        const size_t place = last - receipt_.number;
        out.bits(1, 1);
        writeChanges(out, commandColumns(), expectedAfter(rows_[place]), rows_[place + 1]);
    }
    out.bits(0, 1);
    std::shift_right(lastWritten_.begin(), lastWritten_.end(), 1);
    lastWritten_.front() = last;
}

void CommandSender::note(const Receipt& receipt) {
    if (receipt.number < receipt_.number || receipt.number > newest())
        fail("it confirms a command that was not sent");
    rows_.erase(rows_.begin(), rows_.begin() + (receipt.number - receipt_.number));
    receipt_ = receipt;
    repeats_ = repeats_ || receipt.lacks;
}

void CommandReceiver::read(BitReader& in, std::deque<protocol::NumberedCommand>& queue) {
    const uint32_t behind = (receipt_.number - in.bits(kNumberBits)) & kNumberMask;
    receipt_.lacks = behind >= rows_.size();
    if (receipt_.lacks) return;

    CommandRow row = rows_[rows_.size() - 1 - behind];
    for (uint32_t number = receipt_.number - behind + 1; in.bits(1) != 0; ++number) {
        row = expectedAfter(std::move(row));
        readChanges(in, commandColumns(), row);
        if (number <= receipt_.number) continue;
        if (queue.size() >= kMostUnconfirmedCommands) return;
        queue.push_back(commandOf(row, number));
        receipt_.number = number;
        rows_.push_back(row);
        if (rows_.size() > kMostUnconfirmedCommands + 1) rows_.pop_front();
    }
}

}  // namespace fl::wire
