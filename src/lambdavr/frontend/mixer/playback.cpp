#include "lambdavr/frontend/mixer/playback.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/log_history.h"

namespace fl::audio {
namespace {

constexpr std::chrono::seconds kReopenInterval{1};

std::unique_ptr<SoundBank> bankOf(const goldsrc::FileSystem& files) {
    const LogMute mute;  // Here and below, the game's own bank tells what is wrong with a sound.
    return std::make_unique<SoundBank>(files);
}

}  // namespace

Playback::Playback(const goldsrc::FileSystem& files, console::Cvars& cvars, Output output)
    : files_(files),
      output_(output),
      soundVolume_(cvars.define("volume", "0.8", console::Cvar::kArchive)),
      musicVolume_(cvars.define("MP3Volume", "0.8", console::Cvar::kArchive)),
      bank_(bankOf(files)) {
    if (output == Output::None) return;
    mixer_ = openMixer(output);
    if (!mixer_) logInfo("No sound device");
}

void Playback::update(Soundscape heard) {
    const bool reopened = followDevice();
    if (!mixer_) return;
    if (heard.level) followLevel(*heard.level);
    if (heard.musicChanged || reopened) mixer_->setMusic(open(heard.music));
    followVoices(std::move(heard.voices));

    Listener& listener = heard.listener;
    listener.room = std::clamp(listener.room, 0, kRoomCount - 1);
    listener.gain = confine(listener.gain, 0.0f, 1.0f);
    mixer_->update(voices_, listener,
                   {confine(soundVolume_.value, 0.0f, 1.0f), confine(musicVolume_.value, 0.0f, 1.0f)});
}

// True if there is a new mixer. It takes up every voice where that has got to, but must be given the music.
bool Playback::followDevice() {
    if (mixer_ && !mixer_->connected()) {
        logWarning("the sound device has gone: looking for another");
        mixer_.reset();
        reopen_ = Clock::now() + kReopenInterval;
    }
    if (!reopen_ || Clock::now() < *reopen_) return false;

    mixer_ = openMixer(output_);
    reopen_ = mixer_ ? std::nullopt : std::optional(Clock::now() + kReopenInterval);
    if (mixer_) logInfo("Sound is back");
    return mixer_ != nullptr;
}

void Playback::followLevel(const LevelSounds& level) {
    const LogMute mute;
    if (level.isNewLevel) bank_->keepOnly(level.names);
    bank_->precache(level.names);
}

void Playback::followVoices(std::vector<Voice> voices) {
    const LogMute mute;
    const std::vector<Voice> before = std::exchange(voices_, {});
    voices_.reserve(std::min(voices.size(), kMostVoices));
    size_t samples = 0;
    for (Voice& voice : std::span(voices).first(std::min(voices.size(), kMostVoices))) {
        if (samples > kMostVoiceSamples) break;
        if (!voices_.empty() && voice.id <= voices_.back().id) continue;
        const auto known = std::ranges::lower_bound(before, voice.id, {}, &Voice::id);
        voice.wave = known != before.end() && known->id == voice.id
                         ? known->wave
                         : bank_->get(voice.sound.name, std::clamp(voice.firstPitch, 2, 255));
        if (voice.wave->samples.empty()) continue;
        samples += voice.wave->samples.size();
        makeValid(voice.sound);
        voice.seconds = confine(voice.seconds, 0.0, voice.wave->seconds());
        voices_.push_back(std::move(voice));
    }
}

// Null for silence.
std::unique_ptr<Mp3Stream> Playback::open(const scene::PlayingMusic& music) {
    if (!files_.exists(music.file)) return nullptr;
    try {
        return std::make_unique<Mp3Stream>(files_.read(music.file), music.file, music.looping, music.seconds);
    } catch (const Error& error) {
        bank_->warn(error.what());
        return nullptr;
    }
}

void Playback::pause() {
    if (mixer_) mixer_->pause();
}

void Playback::stop() {
    update({.musicChanged = true});
}

void Playback::forgetFiles() {
    stop();
    bank_ = bankOf(files_);
}

void Playback::render(std::span<Vec2> frames) {
    FL_ASSERT(mixer_ != nullptr);
    mixer_->render(frames);
}

}  // namespace fl::audio
