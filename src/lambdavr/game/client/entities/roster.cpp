#include "lambdavr/game/client/entities/roster.h"

#include <algorithm>

#include "core/console/syntax.h"
#include "lambdavr/game/libraries/info_text.h"

namespace fl::client {
namespace {

template <size_t Size>
void assign(char (&field)[Size], std::string_view text) {
    field[text.copy(field, Size - 1)] = '\0';
}

uint8_t hueOf(std::string_view info, std::string_view key) {
    return static_cast<uint8_t>(confine(console::parseNumber(libraries::infoValue(info, key)), 0.0f, 255.0f));
}

}  // namespace

void Roster::follow(const std::vector<protocol::Member>& members) {
    static const protocol::Member alone{protocol::kPlayerIndex, "Player", R"(\name\Player\model\gordon)"};
    for (Player& player : players_) player.present = false;
    if (members.empty()) enter(alone);
    for (const protocol::Member& member : members) enter(member);
}

void Roster::enter(const protocol::Member& member) {
    if (member.slot < 1 || member.slot > protocol::kMaxSlots) return;
    Player& player = players_[member.slot];
    player.present = true;
    player.pingMs = static_cast<int16_t>(std::clamp(member.pingMs, 0, 9999));
    assign(player.name, member.name);
    if (player.info == member.info) return;
    player.info = member.info;
    assign(player.model, libraries::infoValue(member.info, "model"));
    player.topColour = hueOf(member.info, "topcolor");
    player.bottomColour = hueOf(member.info, "bottomcolor");
}

const Roster::Player* Roster::find(int slot) const {
    return static_cast<size_t>(slot) < players_.size() && players_[slot].present ? &players_[slot] : nullptr;
}

const protocol::Member* memberIn(const protocol::Snapshot& snapshot, int slot) {
    const auto found = std::ranges::find(snapshot.members, slot, &protocol::Member::slot);
    return found != snapshot.members.end() ? &*found : nullptr;
}

}  // namespace fl::client
