#include "lambdavr/game/together/connection.h"

#include "core/base/error.h"
#include "core/console/syntax.h"
#include "lambdavr/game/protocol/wire/happenings.h"
#include "lambdavr/game/server/guests.h"
#include "lambdavr/game/server/server.h"

namespace fl::together {
namespace {

constexpr double kLongestLoadSeconds = 60;
constexpr size_t kPacketOverheadBytes = 28;  // The transport's.
constexpr size_t kMostPassingBytes = 2000;
constexpr size_t kMostReliableBytes = 1 << 20;

}  // namespace

// Not between the end of a level and the guest's hearing of the next.
bool Connection::isInLevel() const {
    const auto& level = server_.snapshot().level;
    return visit_ && visit_->stage == Visit::Stage::Seated && level && level->serial == visit_->level->serial;
}

void Connection::receive(const link::Packet& packet) {
    try {
        if (packet.reliable) return take(wire::decodeNote(packet.bytes));
        if (isInLevel()) takeCommands(packet.bytes);
    } catch (const Error& error) {
        fail("the guest sent a packet that makes no sense ({})", error.what());
    }
}

void Connection::take(const wire::Note& note) {
    if (visit_ && visit_->stage == Visit::Stage::Loading && note.entered == visit_->level->serial)
        visit_->stage = Visit::Stage::Entered;
    if (!notes_.hasAny()) return;
    notes_.spend(1);

    if (note.profile) {
        profile_ = *note.profile;
        if (slot_ != 0) server_.guests().describe(slot_, profile_);
    }
    const std::vector<console::Command> commands = console::parseCommands(note.command);
    if (!commands.empty() && isInLevel()) server_.guests().obey(slot_, commands.front());
}

void Connection::takeCommands(ByteSpan bytes) {
    constexpr double kPingShare = 0.1;
    wire::BitReader in(bytes);
    if (in.bits(wire::kLevelBits) != visit_->level->serial % (1 << wire::kLevelBits)) return;
    if (const std::optional<double> sentAt = visit_->states.confirm(static_cast<wire::Sequence>(in.bits(16))))
        pingSeconds_ += (clockSeconds_ - *sentAt - pingSeconds_) * kPingShare;
    visit_->commands.read(in, visit_->playout.queue);
}

void Connection::runCommands(double seconds) {
    if (!isInLevel()) return;
    visit_->playout.release(seconds, [this](const protocol::NumberedCommand& command) {
        server_.guests().run(slot_, command);
        visit_->lastCommand = command.number;
    });
}

void Connection::send(double seconds, const Host::Surroundings& surroundings,
                      std::vector<link::Packet>& packets) {
    clockSeconds_ += seconds;
    bytes_.pass(seconds);
    notes_.pass(seconds);
    const auto post = [&](bool reliable, Bytes bytes) {
        bytes_.spend(static_cast<double>(bytes.size() + kPacketOverheadBytes));
        packets.push_back({arrival_.peer, reliable, std::move(bytes)});
    };

    const std::shared_ptr<const protocol::LevelInfo> level = server_.snapshot().level;
    if (!level || level->rules == protocol::Rules::Alone) return;  // That stands behind the menu.
    if (!visit_ || visit_->level->serial != level->serial) {
        visit_ = Visit{level, clockSeconds_};
        packets.push_back(
            {arrival_.peer, true, wire::encode(wire::Bulletin{std::exchange(greeting_, {}), *level})});
    }
    if (visit_->stage == Visit::Stage::Loading) {
        if (clockSeconds_ > visit_->since + kLongestLoadSeconds)
            fail("the guest has not loaded {} in {} seconds", level->mapName, kLongestLoadSeconds);
        return;
    }
    if (!cadence_.isDue(seconds) || !bytes_.hasAny()) return;

    wire::Bulletin bulletin;
    if (visit_->stage == Visit::Stage::Entered) seat(surroundings, bulletin);
    if (clockSeconds_ > pingToldAt_ + 1) {
        pingToldAt_ = clockSeconds_;
        server_.guests().notePing(slot_, static_cast<int>(pingSeconds_ * 1000));
    }
    const protocol::GuestState& state = server_.guests().capture(slot_);
    protocol::Happenings happenings = state.snapshot.happenings;
    if (bulletin.seat) happenings.sounds.clear();  // Those that still sound are among the surroundings.
    if (const protocol::Happenings reliable = wire::takeReliable(happenings); !wire::isEmpty(reliable)) {
        wire::BitWriter out;
        wire::write(out, reliable, *state.snapshot.level, kMostReliableBytes);
        bulletin.happenings = std::move(out).take();
    }
    tellChanges(state, bulletin);
    if (!bulletin.isEmpty()) post(true, wire::encode(bulletin));
    post(false, packetOf(state, happenings));
}

void Connection::seat(const Host::Surroundings& surroundings, wire::Bulletin& bulletin) {
    if (slot_ == 0) slot_ = server_.guests().admit(arrival_.identity, profile_);
    visit_->stage = Visit::Stage::Seated;
    bulletin.seat = {slot_, surroundings()};
}

void Connection::tellChanges(const protocol::GuestState& state, wire::Bulletin& bulletin) {
    const protocol::Snapshot& snapshot = state.snapshot;
    Visit& told = *visit_;
    if (snapshot.level != told.level)
        bulletin.growth = wire::growthOf(*std::exchange(told.level, snapshot.level), *snapshot.level);
    if (snapshot.lightStyles != told.lightStyles)
        bulletin.lightStyles = told.lightStyles = snapshot.lightStyles;
    if (state.moveRules != told.moveRules) bulletin.moveRules = told.moveRules = state.moveRules;

    const protocol::Sky& sky = snapshot.sky;
    if (sky.name != told.sky.name || sky.lightColour != told.sky.lightColour ||
        sky.lightDirection != told.sky.lightDirection)
        bulletin.sky = told.sky = sky;

    bool renamed = false;
    for (const protocol::Member& member : snapshot.members) {
        std::string& info = told.infos[member.slot - 1];
        renamed = renamed || info != member.info;
        info = member.info;
    }
    if (renamed) bulletin.infos = told.infos;
}

Bytes Connection::packetOf(const protocol::GuestState& state, const protocol::Happenings& passing) {
    const wire::Receipt& receipt = visit_->commands.receipt();
    wire::BitWriter out;
    out.bits(visit_->level->serial, wire::kLevelBits);
    visit_->states.write(out, wire::tablesOf(state, visit_->lastCommand), clockSeconds_);
    out.natural(receipt.number - visit_->lastCommand);
    out.bits(receipt.lacks, 1);
    wire::write(out, passing, *visit_->level, out.byteCount() + kMostPassingBytes);
    return std::move(out).take();
}

}  // namespace fl::together
