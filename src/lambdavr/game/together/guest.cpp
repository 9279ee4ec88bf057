#include "lambdavr/game/together/guest.h"

#include "core/base/error.h"
#include "core/console/console.h"
#include "lambdavr/game/together/guest_level.h"
#include "lambdavr/game/together/pacing.h"

namespace fl::together {
namespace {

constexpr const char* kToHost = "cmd";

// Builds for different processors differ in every byte, and have only their word for being the same game.
void checkSameGame(const wire::Greeting& hosts, const wire::Greeting& ours) {
    const protocol::LibraryIdentity& library = hosts.library;
    if (!equalsIgnoringCase(hosts.game, ours.game))
        fail("the host is playing \"{}\", and the guest \"{}\"", console::quotable(hosts.game), ours.game);
    if (equalsIgnoringCase(library.fileName, ours.library.fileName)
            ? library.checksum != ours.library.checksum
            : library.description != ours.library.description)
        fail("the guest's {} is not the same as the host's {}: both need one version of the game",
             ours.library.fileName, console::quotable(library.fileName));
}

class ReplicaGuest final : public Guest {
public:
    ReplicaGuest(std::unique_ptr<server::Replica> replica, console::Console& console, std::string game,
                 Hooks hooks)
        : replica_(std::move(replica)), console_(console), game_(std::move(game)), hooks_(std::move(hooks)) {
        console_.addCommand(kToHost, [this](const console::Command& words) { tellHost(words.argumentText); });
        console_.setFallback([this](const console::Command& words) {
            tellHost(fl::format("\"{}\" {}", console::quotable(words[0]), words.argumentText));
        });
    }

    ~ReplicaGuest() override {
        console_.setFallback({});
        console_.removeCommand(kToHost);
    }

    void receive(const link::Incoming& incoming, const protocol::Profile& profile) override {
        attempt([&] {
            for (const link::Packet& packet : incoming.packets) {
                if (packet.reliable)
                    take(makingSense([&] { return wire::decodeBulletin(packet.bytes); }), profile);
                if (!packet.reliable && level_) makingSense([&] { level_->take(packet.bytes); });
            }
        });
        if (profile_ && *profile_ != profile) post({.profile = profile_ = profile});
    }

    void runFrame(const protocol::PlayerCommand& command, double seconds) override {
        if (!hasLevel()) return;
        attempt([&] {
            const bool sends = cadence_.isDue(seconds);
            makingSense([&] { level_->runFrame(command, seconds, sends); });
            if (sends) outgoing_.packets.push_back({link::kHost, false, level_->packet()});
            follow(level_->tally(), level_->snapshot().player);
            hooks_.predictWeapons(level_->forecast(), level_->snapshot());
        });
    }

    link::Outgoing send() override { return std::exchange(outgoing_, {}); }
    bool isPlaying() const override { return prediction_.frames > 0 && profile_; }
    link::Report::Prediction prediction() const override { return prediction_; }

    const protocol::Snapshot& snapshot() const override { return hasLevel() ? level_->snapshot() : nothing_; }

    std::vector<server::EntitySummary> entities() const override {
        std::vector<server::EntitySummary> summaries;
        for (size_t place = 0; const abi::EntityState& state : snapshot().entities) {
            const std::vector<std::string>& classes = snapshot().level->classes;
            const auto name = static_cast<size_t>(level_->traits()[place++].className);
            summaries.push_back({state.index,
                                 name < classes.size() ? classes[name] : "",
                                 {},
                                 state.origin,
                                 state.bounds.movedBy(state.origin)});
        }
        return summaries;
    }

    std::string playerWeapon() const override {
        return hasLevel() ? snapshot().level->models[snapshot().player.clientData.viewModel] : "";
    }

    server::Arms& arms() override { return recorder_; }
    server::Walker& walker() override { return recorder_; }

private:
    bool hasLevel() const { return level_ && level_->hasBegun(); }

    template <typename Read>
    static std::invoke_result_t<Read> makingSense(const Read& read) {
        try {
            return read();
        } catch (const Error& error) {
            fail("the host sent a packet that cannot be used ({})", error.what());
        }
    }

    void attempt(const std::function<void()>& action) {
        try {
            action();
        } catch (const Error& error) {
            outgoing_.dismissals.push_back({link::kHost, error.what()});
            profile_.reset();
            leaveLevel();
        }
    }

    void leaveLevel() {
        level_.reset();
        recorder_.isOpen = false;
        replica_->leave();
    }

    void post(const wire::Note& note) {
        outgoing_.packets.push_back({link::kHost, true, wire::encode(note)});
    }

    void tellHost(std::string command) {
        if (command.size() > wire::Note::kMostCommandBytes)
            fail("a command for the host is over the limit of {} bytes", wire::Note::kMostCommandBytes);
        if (hasLevel()) post({.command = std::move(command)});
    }

    void take(wire::Bulletin bulletin, const protocol::Profile& profile) {
        if (bulletin.greeting) {
            checkSameGame(*bulletin.greeting, {game_, replica_->library()});
            tally_ = {};
            post({.profile = profile_ = profile});
        }
        if (!profile_) return;
        if (bulletin.level) {
            const uint32_t serial = bulletin.level->serial;
            leaveLevel();
            level_.emplace(*replica_, recorder_, *std::move(bulletin.level), ++levelCount_);
            post({.entered = serial});
        }
        if (!level_) return;
        makingSense([&] {
            if (bulletin.seat) hooks_.adoptSurroundings(bulletin.seat->surroundings);
            level_->take(std::move(bulletin));
        });
    }

    void follow(const protocol::Tally& tally, protocol::PlayerState& player) {
        constexpr float kNoticedUnits = 0.001f;
        const bool placed = tally.placements != tally_.placements;
        if (placed) {
            player.forcedTurn = {protocol::ForcedTurn::Kind::Set, tally.placedAngles};
            player.viewAngles = tally.placedAngles;
        }
        recorder_.outcome.launched = tally.launches != tally_.launches && prediction_.frames > 0;
        tally_ = tally;
        ++prediction_.frames;
        if (!placed && glm::length(player.correction) > kNoticedUnits) ++prediction_.corrected;
    }

    std::unique_ptr<server::Replica> replica_;
    console::Console& console_;
    std::string game_;
    Hooks hooks_;
    Recorder recorder_{*replica_};
    std::optional<protocol::Profile> profile_;  // As the host knows it, from its greeting on.
    std::optional<GuestLevel> level_;
    uint32_t levelCount_ = 0;
    protocol::Snapshot nothing_;
    protocol::Tally tally_;
    Cadence cadence_;
    link::Outgoing outgoing_;
    link::Report::Prediction prediction_;
};

}  // namespace

std::unique_ptr<Guest> makeGuest(std::unique_ptr<server::Replica> replica, console::Console& console,
                                 std::string game, Guest::Hooks hooks) {
    return std::make_unique<ReplicaGuest>(std::move(replica), console, std::move(game), std::move(hooks));
}

}  // namespace fl::together
