#include "lambdavr/game/protocol/wire/notices.h"

#include "core/base/error.h"
#include "core/serial/archive.h"
#include "lambdavr/game/protocol/wire/state_rows.h"

namespace fl::protocol {

void fields(auto& archive, MessageType& type) {
    archive(type.name, type.size);
}
void fields(auto& archive, LevelInfo& level) {
    archive(level.serial, level.mapName, level.mapChecksum, level.rules, level.slots, level.models,
            level.sounds, level.events, level.classes, level.decals, level.messageTypes);
    archive.rawList(level.staticEntities);
    archive.rawList(level.staticDecals);
}
void fields(auto& archive, Sky& sky) {
    archive(sky.name, sky.lightColour, sky.lightDirection);
}
void fields(auto& archive, MoveRules& rules) {
    archive(rules.settings, rules.footsteps, rules.physicsInfo);
}
void fields(auto& archive, Profile& profile) {
    archive(profile.name, profile.model, profile.topColour, profile.bottomColour, profile.predictsWeapons);
}

}  // namespace fl::protocol

namespace fl::wire {

// The version comes first, in every version.
void fields(auto& archive, Greeting& greeting) {
    uint32_t version = kVersion;
    archive(version);
    if (version != kVersion) fail("it is of another version of lambdavr: both need the same");
    archive(greeting.game, greeting.library.fileName, greeting.library.checksum,
            greeting.library.description);
}
void fields(auto& archive, Bulletin::Seat& seat) {
    archive(seat.slot, seat.surroundings);
}
void fields(auto& archive, Bulletin& bulletin) {
    archive(bulletin.greeting, bulletin.level, bulletin.growth, bulletin.seat, bulletin.lightStyles,
            bulletin.sky, bulletin.moveRules, bulletin.infos, bulletin.happenings);
}
void fields(auto& archive, Note& note) {
    archive(note.profile, note.entered, note.command);
}

namespace {

using protocol::LevelInfo;

// As a server's own limits.
constexpr size_t kMostInList = 8192;
constexpr size_t kMostNameBytes = 1023;
constexpr size_t kMostLightStyleLetters = 4096;

void forEachList(const auto& visit, auto&... levels) {
    visit(levels.models...);
    visit(levels.sounds...);
    visit(levels.events...);
    visit(levels.classes...);
    visit(levels.decals...);
    visit(levels.messageTypes...);
    visit(levels.staticEntities...);
    visit(levels.staticDecals...);
}

void checkLength(const std::string& text, size_t most = kMostNameBytes) {
    if (text.size() > most) fail("a text in it is over the limit of {} bytes", most);
}

void checkItem(std::string& name) {
    checkLength(name);
}

void checkItem(protocol::MessageType& type) {
    checkLength(type.name);
}

void checkItem(abi::EntityState& state) {
    state = rounded(state);
}

void checkItem(protocol::StaticDecal& decal) {
    decal.origin = rounded({.origin = decal.origin}).origin;
}

void checkLists(LevelInfo& level) {
    forEachList(
        [](auto& list) {
            if (list.size() > kMostInList) fail("a list in it is over the limit of {}", kMostInList);
            for (auto& item : list) checkItem(item);
        },
        level);
}

void checkSlot(int slot) {
    if (slot < 1 || slot > protocol::kMaxSlots) fail("there is no slot {}", slot);
}

void checkNewLevel(LevelInfo& level) {
    checkLists(level);
    checkSlot(level.slots);
    if (level.rules != protocol::Rules::Coop && level.rules != protocol::Rules::Deathmatch)
        fail("its rules are unknown");
    if (level.sounds.empty()) fail("it lists no sounds");
}

}  // namespace

Bytes encode(const Bulletin& bulletin) {
    return serial::encode(bulletin);
}

Bytes encode(const Note& note) {
    return serial::encode(note);
}

Bulletin decodeBulletin(ByteSpan bytes) {
    auto bulletin = serial::decode<Bulletin>(bytes, serial::Numbers::Clamped);
    if (bulletin.level) checkNewLevel(*bulletin.level);
    if (bulletin.growth) checkLists(*bulletin.growth);
    if (bulletin.seat) checkSlot(bulletin.seat->slot);
    if (bulletin.sky) checkLength(bulletin.sky->name);
    if (bulletin.lightStyles)
        for (const std::string& style : *bulletin.lightStyles) checkLength(style, kMostLightStyleLetters);
    if (bulletin.infos)
        for (const std::string& info : *bulletin.infos) checkLength(info, abi::kInfoBytes - 1);
    return bulletin;
}

Note decodeNote(ByteSpan bytes) {
    Note note = serial::decode<Note>(bytes);
    checkLength(note.command, Note::kMostCommandBytes);
    return note;
}

LevelInfo growthOf(const LevelInfo& before, const LevelInfo& now) {
    LevelInfo growth;
    forEachList(
        [](auto& gained, const auto& old, const auto& all) {
            gained.assign(all.begin() + static_cast<ptrdiff_t>(std::min(old.size(), all.size())), all.end());
        },
        growth, before, now);
    return growth;
}

void grow(LevelInfo& level, const LevelInfo& growth) {
    forEachList([](auto& list, const auto& gained) { list.insert(list.end(), gained.begin(), gained.end()); },
                level, growth);
    checkLists(level);
}

}  // namespace fl::wire
