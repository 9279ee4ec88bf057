#include "lambdavr/game/protocol/wire/happenings.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/console/syntax.h"
#include "lambdavr/game/protocol/wire/rows.h"

namespace fl::wire {
namespace {

using protocol::Happenings;

enum class Kind { End, Message, Sound, Event, Particles, Text, Command };
constexpr int kKindBits = 3;

constexpr size_t kMostTextBytes = 4096;
constexpr size_t kMostOfAKind = 8192;  // That wait for one frame.

struct SoundFields {
    Vec3 origin;
    int32_t name = 0;  // Into LevelInfo::sounds. If it is 0, the text follows.
    int32_t entity = 0;
    float volume = 0;
    float attenuation = 0;
    int32_t pitch = 0;  // From the normal.
    int32_t channel = 0;
    int32_t flags = 0;
};

constexpr Layout<SoundFields> kSound = [] {
    Layout<SoundFields> layout;
    layout.set(FL_FIELD(SoundFields, origin), {1, 11});
    layout.set(FL_FIELD(SoundFields, name), {.order = 8});
    layout.set(FL_FIELD(SoundFields, entity), {.order = 8});
    layout.set(FL_FIELD(SoundFields, volume), {100, 8});
    layout.set(FL_FIELD(SoundFields, attenuation), {100, 8});
    return layout;
}();

constexpr Layout<protocol::Event> kEvent = [] {
    using protocol::Event;
    Layout<Event> layout;
    layout.set(FL_FIELD(Event, delay), {1000, 7});
    layout.set(FL_FIELD(Event, arguments.origin), {8, 14});
    layout.set(FL_FIELD(Event, arguments.angles), {65536 / 360.0f, 15});
    layout.set(FL_FIELD(Event, arguments.velocity), {1, 8});
    layout.set(FL_FIELD(Event, arguments.floats), {Column::kExactFloat, 30});
    return layout;
}();

constexpr Layout<protocol::ParticleBurst> kParticles = [] {
    Layout<protocol::ParticleBurst> layout;
    layout.set(FL_FIELD(protocol::ParticleBurst, origin), {8, 14});
    layout.set(FL_FIELD(protocol::ParticleBurst, direction), {16, 6});
    return layout;
}();

template <typename Plain>
void writeWhole(BitWriter& out, const Layout<Plain>& layout, const Plain& plain) {
    writeChanges(out, layout.columns, typename Layout<Plain>::Words{}, layout.pack(plain));
}

template <typename Plain>
Plain readWhole(BitReader& in, const Layout<Plain>& layout) {
    typename Layout<Plain>::Words row{};
    readChanges(in, layout.columns, row);
    return layout.unpack(row);
}

template <typename Item>
std::vector<Item> takeIf(std::vector<Item>& items, const auto& isWanted) {
    std::vector<Item> taken;
    std::ranges::copy_if(items, std::back_inserter(taken), isWanted);
    std::erase_if(items, isWanted);
    return taken;
}

// The others may loop, or end one that does.
bool isPassing(const protocol::Sound& sound) {
    using enum abi::Channel;
    return sound.flags == 0 && (sound.channel == Auto || sound.channel == Body || sound.channel == Weapon);
}

void writeSound(BitWriter& out, const protocol::Sound& sound, const std::vector<std::string>& names) {
    const auto found = std::ranges::find(names, sound.name);
    const auto name = static_cast<int32_t>(found == names.end() ? 0 : found - names.begin());
    writeWhole(out, kSound,
               {sound.origin, name, sound.entity, sound.volume, sound.attenuation,
                std::clamp(sound.pitch, 0, 255) - abi::sound::kNormalPitch,
                static_cast<int32_t>(sound.channel), sound.flags});
    if (name == 0) out.text(std::string_view(sound.name).substr(0, kMostTextBytes));
}

std::optional<protocol::Sound> readSound(BitReader& in, const std::vector<std::string>& names) {
    const SoundFields fields = readWhole(in, kSound);
    if (static_cast<size_t>(fields.name) >= names.size()) return std::nullopt;
    return protocol::Sound{fields.name == 0 ? in.text(kMostTextBytes) : names[fields.name],
                           std::clamp(fields.entity, 0, abi::kMaxEntities - 1),
                           static_cast<abi::Channel>(fields.channel),
                           fields.origin,
                           fields.volume,
                           fields.attenuation,
                           fields.flags,
                           std::clamp(fields.pitch, -100, 155) + abi::sound::kNormalPitch};
}

// Written afresh, word by word, so that nothing else can hide in it.
std::string musicCommandsIn(std::string_view text) {
    std::string kept;
    for (const console::Command& command : console::parseCommands(text)) {
        if (const std::string name = toLower(command[0]);
            name != "cd" && name != "mp3" && name != "soundfade")
            continue;
        for (const std::string& word : command.words) kept += fl::format("\"{}\" ", console::quotable(word));
        kept += '\n';
    }
    return kept;
}

template <typename Item>
void add(std::vector<Item>& items, Item item) {
    if (items.size() < kMostOfAKind) items.push_back(std::move(item));
}

}  // namespace

Happenings takeReliable(Happenings& all) {
    return {
        .messages = takeIf(all.messages, [](const protocol::Message& message) { return message.reliable; }),
        .sounds = takeIf(all.sounds, std::not_fn(isPassing)),
        .events =
            takeIf(all.events,
                   [](const protocol::Event& event) { return (event.flags & abi::event::kReliable) != 0; }),
        .texts = std::exchange(all.texts, {}),
        .commands = std::exchange(all.commands, {})};
}

bool isEmpty(const Happenings& happenings) {
    const auto& [messages, sounds, events, particles, texts, commands] = happenings;
    return messages.empty() && sounds.empty() && events.empty() && particles.empty() && texts.empty() &&
           commands.empty();
}

void write(BitWriter& out, const Happenings& happenings, const protocol::LevelInfo& level, size_t mostBytes) {
    const auto writeEach = [&](Kind kind, const auto& items, const auto& writeOne) {
        for (const auto& item : items) {
            if (out.byteCount() >= mostBytes) return;
            out.bits(static_cast<uint32_t>(kind), kKindBits);
            writeOne(item);
        }
    };
    const auto writeText = [&](std::string_view text) { out.text(text.substr(0, kMostTextBytes)); };
    writeEach(Kind::Event, happenings.events, [&](const auto& event) { writeWhole(out, kEvent, event); });
    writeEach(Kind::Sound, happenings.sounds,
              [&](const auto& sound) { writeSound(out, sound, level.sounds); });
    writeEach(Kind::Message, happenings.messages, [&](const protocol::Message& message) {
        out.bits(static_cast<uint32_t>(message.type), 8);
        writeText(asText(std::as_bytes(std::span(message.bytes))));
    });
    writeEach(Kind::Particles, happenings.particles,
              [&](const auto& burst) { writeWhole(out, kParticles, burst); });
    writeEach(Kind::Text, happenings.texts, [&](const protocol::Text& text) {
        out.bits(static_cast<uint32_t>(text.target), 2);
        writeText(text.text);
    });
    writeEach(Kind::Command, happenings.commands, writeText);
    out.bits(static_cast<uint32_t>(Kind::End), kKindBits);
}

void read(BitReader& in, const protocol::LevelInfo& level, Happenings& happenings) {
    while (true) {
        switch (static_cast<Kind>(in.bits(kKindBits))) {
            case Kind::End: return;
            case Kind::Message: {
                const auto type = static_cast<int>(in.bits(8));
                const std::string bytes = in.text(kMostTextBytes);
                add(happenings.messages, {type, {bytes.begin(), bytes.end()}});
                break;
            }
            case Kind::Sound:
                if (std::optional<protocol::Sound> sound = readSound(in, level.sounds))
                    add(happenings.sounds, *std::move(sound));
                break;
            case Kind::Event:
                if (const protocol::Event event = readWhole(in, kEvent);
                    static_cast<size_t>(event.index) < level.events.size() &&
                    static_cast<unsigned>(event.arguments.entity) < abi::kMaxEntities)
                    add(happenings.events, event);
                break;
            case Kind::Particles: add(happenings.particles, readWhole(in, kParticles)); break;
            case Kind::Text:
                add(happenings.texts, {static_cast<abi::PrintTarget>(in.bits(2)), in.text(kMostTextBytes)});
                break;
            case Kind::Command: add(happenings.commands, musicCommandsIn(in.text(kMostTextBytes))); break;
            default: fail("something of no known kind happens in it");
        }
    }
}

}  // namespace fl::wire
