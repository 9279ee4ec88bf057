// Hosting, and being a guest.
#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "lambdavr/game/saved_sounds.h"
#include "lambdavr/game/server/guests.h"
#include "lambdavr/game/server/replica.h"
#include "lambdavr/game/simulation.h"

namespace fl::game {

using link::Activity;

std::unique_ptr<together::Guest> Simulation::makeGuest() {
    const auto adoptSurroundings = [this](const saves::Sections& sections) {
        saves::RestoredSections kept{.sections = sections, .entities = std::vector<int>(abi::kMaxEntities)};
        std::iota(kept.entities.begin(), kept.entities.end(), 0);
        client_.recall(kept);
        audio_.restore(soundsIn(sections));
    };
    const auto predictWeapons = [this](const protocol::WeaponForecast& forecast,
                                       protocol::Snapshot& snapshot) {
        watchers_.activity(Activity::Client);
        if (client_.predictsWeapons()) client_.predictWeapons(forecast, snapshot);
        watchers_.activity(Activity::Server);
    };
    return together::makeGuest(server::makeReplica(filesFor(Activity::Server), models_, console_), console_,
                               files_.game().folder, {adoptSurroundings, predictWeapons});
}

void Simulation::defineProfile() {
    const protocol::Profile usual;
    console::Cvars& cvars = console_.cvars();
    cvars.define("name", usual.name, console::Cvar::kArchive);
    cvars.define("model", usual.model, console::Cvar::kArchive);
    cvars.define("topcolor", "30", console::Cvar::kArchive);
    cvars.define("bottomcolor", "6", console::Cvar::kArchive);
}

protocol::Profile Simulation::profile() const {
    constexpr size_t kMostBytes = 128;  // The host shortens them further.
    const console::Cvars& cvars = console_.cvars();
    const auto colour = [&](const char* name) { return static_cast<uint8_t>(cvars.within(name, 0, 255)); };
    return {std::string(cvars.text("name")).substr(0, kMostBytes),
            std::string(cvars.text("model")).substr(0, kMostBytes), colour("topcolor"), colour("bottomcolor"),
            guest_ && client_.predictsWeapons()};
}

void Simulation::startHosting(protocol::Rules rules) {
    progress().host({rules, role_ == link::Role::Player});
    if (host_) return;
    host_.emplace(*server_, files_.game().folder, [this] {
        saves::Sections sections;
        sectionOwners().rememberLevel(sections);
        addSounds(sections, audio_.state());
        return sections;
    });
}

void Simulation::stopHosting() {
    if (!host_) return;
    host_->dismissAll();
    host_.reset();
    hostsProfile_.reset();
    progress().host({});
}

void Simulation::receive(const link::Incoming& incoming) {
    watchers_.activity(Activity::Server);
    if (guest_) guest_->receive(incoming, profile());
    if (!host_) return;
    if (role_ == link::Role::Player && hostsProfile_ != profile())
        server_->guests().describe(protocol::kPlayerIndex, hostsProfile_.emplace(profile()));
    host_->receive(incoming);
}

void Simulation::send(double seconds, link::GameFrame& frame) {
    if (!guest_ && !host_) return;
    watchers_.activity(Activity::Server);
    frame.outgoing = guest_ ? guest_->send() : host_->send(seconds);
    watchers_.activity(Activity::Other);

    const protocol::Snapshot& snapshot = player_.snapshot();
    for (const protocol::Member& member : snapshot.members) {
        frame.companions.push_back({member.slot, member.name,
                                    role_ != link::Role::Server && member.slot == snapshot.player.index,
                                    host_ ? host_->peerIn(member.slot) : link::kHost});
    }
}

// A guest in a deathmatch is not told where those are whom it cannot see.
std::vector<link::Report::Player> Simulation::playersForReport() const {
    const std::vector<server::EntitySummary> entities = player_.entities();
    std::vector<link::Report::Player> players;
    for (const protocol::Member& member : player_.snapshot().members) {
        const auto entity = std::ranges::find(entities, member.slot, &server::EntitySummary::index);
        const Pose body{{}, entity != entities.end() ? entity->origin : Vec3(0)};
        link::Report::Player& player = players.emplace_back(
            link::Report::Player{member.slot, member.name, body.position, body * member.presence.head});
        for (size_t side = 0; side < 2; ++side)
            if (const std::optional<Pose>& hand = member.presence.hands[side])
                player.hands[side] = body * *hand;
    }
    return players;
}

}  // namespace fl::game
