#include "lambdavr/game/avatar/hands/inventory.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "lambdavr/game/client/effects/message_reader.h"

namespace fl::hands {

std::string_view nameOf(const protocol::LevelInfo& level, const protocol::Message& message) {
    const auto place = static_cast<size_t>(message.type - abi::message::kFirstUser);
    return place < level.messageTypes.size() ? std::string_view(level.messageTypes[place].name) : "";
}

std::string CarriedWeapon::title() const {
    std::string text = command.substr(command.find('_') + 1);
    for (char& letter : text) {
        if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
        if (letter == '_') letter = ' ';
    }
    return text;
}

std::string CarriedWeapon::ammunition() const {
    std::string text = loaded ? fl::format("{}", *loaded) : "";
    if (spare) text += fl::format("{}{}", loaded ? " | " : "", *spare);
    if (alternate) text += fl::format(" +{}", *alternate);
    return text;
}

void Inventory::follow(const protocol::Snapshot& snapshot) {
    // After a load the game tells only of the stocks that are not empty.
    if (std::exchange(serial_, snapshot.level->serial) != snapshot.level->serial) {
        stocks_ = {};
        inHand_ = kNone;
    }
    owned_ = static_cast<uint32_t>(snapshot.player.clientData.weapons);
    health_ = static_cast<int>(std::min(std::max(1.0f, snapshot.player.clientData.health), 999.0f));
    for (const protocol::Message& message : snapshot.happenings.messages)
        read(nameOf(*snapshot.level, message), message);
}

void Inventory::read(std::string_view name, const protocol::Message& message) {
    effects::MessageReader in(message.bytes);
    if (name == "WeaponList") {
        Kind kind{in.text()};
        for (uint8_t& type : kind.ammunition) {
            type = in.byte();
            in.byte();  // The most that can be carried.
        }
        kind.place = {in.byte(), in.byte()};
        if (const size_t id = in.byte(); id < kinds_.size() && !in.cutShort()) kinds_[id] = std::move(kind);
    } else if (name == "CurWeapon") {
        const bool inHand = in.byte() != 0;
        const size_t id = in.byte();
        const uint8_t loaded = in.byte();
        if (inHand || id == inHand_) inHand_ = inHand ? id : kNone;
        if (id < loaded_.size()) loaded_[id] = loaded != kNone ? std::optional<int>(loaded) : std::nullopt;
    } else if (name == "AmmoX") {
        const uint8_t type = in.byte();
        stocks_[type] = in.byte();
    } else if (name == "Battery") {
        armour_ = in.signedWord();
    }
}

bool Inventory::has(std::string_view weapon) const {
    for (size_t id = 0; id < kinds_.size() && !weapon.empty(); ++id) {
        if ((owned_ >> id & 1) != 0 && kinds_[id].command == weapon) return true;
    }
    return false;
}

bool Inventory::mayReload() const {
    if (inHand_ >= kinds_.size() || !loaded_[inHand_]) return false;
    const uint8_t type = kinds_[inHand_].ammunition[0];
    return type == kNone || stocks_[type] > 0;
}

std::vector<CarriedWeapon> Inventory::weapons() const {
    std::vector<size_t> ids;
    for (size_t id = 0; id < kinds_.size(); ++id) {
        if ((owned_ >> id & 1) != 0 && !kinds_[id].command.empty()) ids.push_back(id);
    }
    std::ranges::sort(ids, {}, [&](size_t id) { return std::pair(kinds_[id].place, id); });

    std::vector<CarriedWeapon> weapons;
    for (const size_t id : ids) {
        const auto [main, alternate] = kinds_[id].ammunition;
        CarriedWeapon& weapon =
            weapons.emplace_back(CarriedWeapon{kinds_[id].command, id == inHand_, loaded_[id]});
        if (main != kNone) weapon.spare = stocks_[main];
        if (alternate != kNone) weapon.alternate = stocks_[alternate];
    }
    return weapons;
}

}  // namespace fl::hands
