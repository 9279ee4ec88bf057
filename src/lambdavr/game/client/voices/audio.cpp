#include "lambdavr/game/client/voices/audio.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "lambdavr/game/client/voices/cd_tracks.h"
#include "lambdavr/game/client/voices/subtitler.h"
#include "lambdavr/game/client/voices/voices.h"

namespace fl::audio {
namespace {

using console::Command;

constexpr int kHeadUnderWater = 3;  // A water level.

// Lowers all sounds for a while, as the game does when the player is stunned.
struct Fade {
    float depth = 0;
    float outSeconds = 0;
    float holdSeconds = 0;
    float inSeconds = 0;
    float age = 0;

    float gain() const {
        const float returning = age - outSeconds - holdSeconds;
        if (age < outSeconds) return 1 - depth * age / outSeconds;
        if (returning < 0) return 1 - depth;
        return returning < inSeconds ? 1 - depth * (1 - returning / inSeconds) : 1;
    }
};

// NaN becomes 0.
float upTo(float most, float value) {
    return value > 0 ? std::min(value, most) : 0;
}

float argumentOf(const Command& command, size_t index, float most) {
    return upTo(most, console::parseNumber(command[index]));
}

std::string withExtension(const std::string& name, std::string_view extension) {
    return toLower(name).ends_with(extension) ? name : name + std::string(extension);
}

}  // namespace

class Audio::Parts {
public:
    Parts(const goldsrc::FileSystem& files, console::Console& console)
        : files_(files), console_(console), bank_(files), voices_(bank_) {
        addCommands();
    }

    ~Parts() {
        for (const std::string_view name : commandNames_) console_.removeCommand(name);
    }

    Soundscape update(const protocol::Snapshot& snapshot, std::span<const scene::Sound> clientSounds,
                      const Pose& head, const std::optional<Vec3>& weapon) {
        std::optional<LevelSounds> level = followLevel(snapshot);
        const double seconds = std::max(snapshot.time - std::exchange(time_, snapshot.time), 0.0);
        advance(seconds);
        if (restored_) applyRestored();

        for (const protocol::Message& message : snapshot.happenings.messages) obey(message);
        for (const scene::Sound& sound : snapshot.happenings.sounds) voices_.obey(sound);
        for (const scene::Sound& sound : clientSounds) voices_.obey(sound);
        for (const scene::Sound& sound : std::exchange(typedSounds_, {})) voices_.obey(sound);
        voices_.follow(snapshot.entities);

        mouths_ = voices_.mouths();
        subtitle(head.position, static_cast<float>(seconds));
        return {.listener = listenerFor(snapshot.player, head, weapon),
                .voices = {voices_.all().begin(), voices_.all().end()},
                .music = musicHeld_ ? scene::PlayingMusic{} : music_,
                .musicChanged = std::exchange(musicChanged_, false),
                .level = std::move(level)};
    }

    scene::SoundState state() const {
        if (restored_) return *restored_;
        scene::SoundState state{.music = music_, .roomType = roomOf(roomType_)};
        for (const Voice& voice : voices_.all()) {
            if (!voice.finished()) state.sounds.push_back({voice.sound, voice.seconds});
        }
        return state;
    }

    void restore(scene::SoundState state) { restored_ = std::move(state); }
    const scene::Mouths& mouths() const { return mouths_; }
    const std::vector<scene::Subtitle>& subtitles() const { return subtitles_; }

private:
    static int roomOf(const console::Cvar& variable) {
        return static_cast<int>(upTo(kRoomCount - 1, variable.value));
    }

    std::optional<LevelSounds> followLevel(const protocol::Snapshot& snapshot) {
        if (snapshot.level == level_) return std::nullopt;
        LevelSounds sounds{!snapshot.level || !level_ || snapshot.level->serial != level_->serial};
        if (snapshot.level) sounds.names = snapshot.level->sounds;
        if (sounds.isNewLevel) {
            voices_.clear();
            if (subtitler_) subtitler_->clear();
            bank_.keepOnly(sounds.names);
            fade_ = {};
            time_ = snapshot.time;
        }
        level_ = snapshot.level;
        return sounds;
    }

    void subtitle(Vec3 head, float seconds) {
        constexpr float kIfCaptioned = 2;
        if (wantsSubtitles_.value == 0 || (wantsSubtitles_.value == kIfCaptioned && !hasCaptions_)) {
            subtitler_.reset();
            return subtitles_.clear();
        }
        if (!subtitler_) subtitler_.emplace(loadCaptions(files_), bank_);
        subtitles_ = subtitler_->follow(voices_.all(), head, seconds);
    }

    void advance(double seconds) {
        voices_.advance(seconds);
        fade_.age += static_cast<float>(seconds);
        if (!music_.file.empty() && !musicHeld_) music_.seconds += seconds;
    }

    void applyRestored() {
        const scene::SoundState state = *std::exchange(restored_, std::nullopt);
        voices_.clear();
        for (const auto& playing : std::span(state.sounds).first(std::min(state.sounds.size(), kMostVoices)))
            voices_.obey(playing.sound, playing.seconds);
        console_.cvars().set("room_type", static_cast<float>(state.roomType));
        playMusic(state.music);
    }

    void obey(const protocol::Message& message) {
        if (message.bytes.empty()) return;
        if (message.type == abi::message::kRoomType)
            console_.cvars().set("room_type", static_cast<float>(message.bytes[0]));
        if (message.type != abi::message::kCdTrack) return;
        // Maps name tracks that have no music, and what is playing then goes on.
        if (const std::string file = fileOfTrack(message.bytes[0]); !file.empty()) playMusic({file});
    }

    Listener listenerFor(const protocol::PlayerState& player, const Pose& head,
                         const std::optional<Vec3>& weapon) const {
        const bool submerged = player.clientData.waterLevel >= kHeadUnderWater;
        return {.head = head,
                .entity = player.viewEntity,
                .weapon = weapon,
                .room = roomOff_.value != 0 ? 0 : roomOf(submerged ? waterRoomType_ : roomType_),
                .gain = fade_.gain()};
    }

    void playMusic(scene::PlayingMusic music) {
        if (restored_) restored_->music = music;  // Or restoring would undo a command that came after it.
        music_ = std::move(music);
        musicHeld_ = false;
        musicChanged_ = true;
        if (!music_.file.empty() && !files_.exists(music_.file))
            bank_.warn(fl::format("{} is missing", music_.file));
    }

    // `cd` takes the number of a track and `mp3` a file.
    void musicCommand(const Command& command, const std::string& file) {
        const std::string verb = toLower(command[1]);
        if (verb == "play" || verb == "playfile" || verb == "loop" || verb == "loopfile") {
            playMusic({file, verb.starts_with("loop")});
        } else if (verb == "stop" || verb == "fadeout") {
            playMusic({});
        } else if (verb == "pause") {
            musicHeld_ = musicChanged_ = true;
        } else if (verb == "resume") {
            if (musicHeld_) playMusic(music_);
        } else {
            fail("usage: cd play|loop TRACK, mp3 play|loop FILE, or either with stop, pause or resume");
        }
    }

    void addCommand(std::string_view name, console::Console::Handler handler) {
        if (console_.addCommand(name, std::move(handler))) commandNames_.push_back(name);
    }

    void addCommands() {
        addCommand("cd", [this](const Command& command) {
            musicCommand(command, fileOfTrack(static_cast<int>(argumentOf(command, 2, 255))));
        });
        addCommand("mp3", [this](const Command& command) {
            musicCommand(command, withExtension(command[2], ".mp3"));
        });
        for (const std::string_view name : {"play", "playvol"}) {
            addCommand(name, [this](const Command& command) {
                if (command.size() < 2) fail("usage: {} FILE [VOLUME]", command[0]);
                typedSounds_.push_back(scene::interfaceSound(
                    withExtension(command[1], ".wav"), command.size() > 2 ? argumentOf(command, 2, 1) : 1));
            });
        }
        for (const std::string_view name : {"speak", "spk"}) {
            addCommand(name, [this](const Command& command) {
                if (command.size() != 2) fail("usage: {} !SENTENCE, or \"WORDS\"", command[0]);
                typedSounds_.push_back(
                    scene::interfaceSound(isSentence(command[1]) ? command[1] : "!#" + command[1], 1));
            });
        }
        addCommand("stopsound", [this](const Command&) { voices_.clear(); });
        addCommand("soundfade", [this](const Command& command) {
            if (command.size() < 3) fail("usage: soundfade PERCENT HOLD_SECONDS [OUT_SECONDS IN_SECONDS]");
            fade_ = {.depth = argumentOf(command, 1, 100) / 100,
                     .outSeconds = argumentOf(command, 3, 255),
                     .holdSeconds = argumentOf(command, 2, 255),
                     .inSeconds = argumentOf(command, 4, 255)};
        });
    }

    const goldsrc::FileSystem& files_;
    console::Console& console_;
    std::vector<std::string_view> commandNames_;
    const console::Cvar& roomType_ = console_.cvars().define("room_type", "0");
    const console::Cvar& waterRoomType_ = console_.cvars().define("waterroom_type", "14");
    const console::Cvar& roomOff_ = console_.cvars().define("room_off", "0");
    const console::Cvar& wantsSubtitles_ = console_.cvars().define("subtitles", "2", console::Cvar::kArchive);

    SoundBank bank_;
    Voices voices_;

    std::shared_ptr<const protocol::LevelInfo> level_;
    double time_ = 0;
    std::vector<scene::Sound> typedSounds_;
    std::optional<scene::SoundState> restored_;
    scene::PlayingMusic music_;
    bool musicHeld_ = false;
    bool musicChanged_ = false;  // Since the last update.
    Fade fade_;
    scene::Mouths mouths_;
    const bool hasCaptions_ = hasCaptions(files_);
    std::optional<Subtitler> subtitler_;  // While subtitles are wanted.
    std::vector<scene::Subtitle> subtitles_;
};

Audio::Audio(const goldsrc::FileSystem& files, console::Console& console)
    : parts_(std::make_unique<Parts>(files, console)) {}

Audio::~Audio() = default;

Soundscape Audio::update(const protocol::Snapshot& snapshot, std::span<const scene::Sound> clientSounds,
                         const Pose& head, const std::optional<Vec3>& weapon) {
    return parts_->update(snapshot, clientSounds, head, weapon);
}

const scene::Mouths& Audio::mouths() const {
    return parts_->mouths();
}

const std::vector<scene::Subtitle>& Audio::subtitles() const {
    return parts_->subtitles();
}

scene::SoundState Audio::state() const {
    return parts_->state();
}

void Audio::restore(scene::SoundState state) {
    parts_->restore(std::move(state));
}

}  // namespace fl::audio
