#include "lambdavr/game/client/voices/voices.h"

#include <algorithm>
#include <cmath>

namespace fl::audio {
namespace {

using abi::Channel;

constexpr double kLingerSeconds = 0.3;

bool sharesChannel(const Voice& voice, const scene::Sound& sound) {
    return voice.sound.entity == sound.entity && voice.sound.channel == sound.channel;
}

// Sounds of no entity are told apart by their places.
bool isRepeat(const Voice& voice, const scene::Sound& sound, const std::string& key) {
    return sharesChannel(voice, sound) && voice.key == key &&
           (sound.entity > 0 || voice.sound.origin == sound.origin);
}

bool isReplaced(const Voice& voice, const scene::Sound& sound, const std::string& key) {
    if (sound.channel == Channel::Auto) return false;
    return sound.channel == Channel::Static ? isRepeat(voice, sound, key) : sharesChannel(voice, sound);
}

void wrapIntoLoop(Voice& voice) {
    if (!voice.loops() || !voice.finished()) return;
    const double start = static_cast<double>(*voice.wave->loopStart) / voice.wave->rate;
    const double wrapped = start + std::fmod(voice.seconds - start, voice.wave->seconds() - start);
    voice.seconds = wrapped < voice.wave->seconds() ? wrapped : start;
}

// The mean size of the samples that come next, as 8-bit ones.
int loudness(const Voice& voice) {
    constexpr int kWindowsPerSecond = 20;
    const std::vector<int16_t>& samples = voice.wave->samples;
    const size_t window = voice.wave->rate / kWindowsPerSecond;
    const auto first = static_cast<size_t>(voice.seconds * voice.wave->rate);
    size_t sum = 0;
    for (size_t index = first; index < std::min(first + window, samples.size()); ++index)
        sum += std::abs(samples[index]);
    return static_cast<int>(sum / window / 256);
}

}  // namespace

void Voices::obey(scene::Sound sound, double seconds) {
    makeValid(sound);
    // Scripted speech is marked so, to keep the speaker's other sounds from cutting it off.
    if (sound.name.starts_with('*') && sound.channel != Channel::Static) sound.channel = Channel::Stream;
    std::string key = soundKey(sound.name);
    if (alter(sound, key) || (sound.flags & abi::sound::kStop)) return;
    sound.flags = 0;

    for (Voice& voice : voices_) {
        if (!voice.loops() || !isRepeat(voice, sound, key)) continue;
        voice.sound = std::move(sound);
        return;
    }
    std::erase_if(voices_, [&](const Voice& voice) { return isReplaced(voice, sound, key); });

    if (samplesStarted_ > kMostVoiceSamples)
        return bank_.warn("too much sound starts at once: some is left out");
    WavePtr wave = bank_.get(sound.name, sound.pitch);
    if (wave->samples.empty()) return;
    samplesStarted_ += wave->samples.size();
    makeRoomFor(wave->samples.size());
    voices_.push_back(
        {nextId_++, sound, sound.pitch, std::move(key), std::move(wave), confine(seconds, 0.0, 1e6)});
    wrapIntoLoop(voices_.back());
}

// An entity speaks one sentence at a time, so any sentence's name stands for it.
bool Voices::alter(const scene::Sound& sound, const std::string& key) {
    using namespace abi::sound;
    if ((sound.flags & (kStop | kChangeVolume | kChangePitch)) == 0) return false;
    const auto voice = std::ranges::find_if(voices_, [&](const Voice& candidate) {
        return sharesChannel(candidate, sound) && !candidate.finished() &&
               (candidate.key == key || (isSentence(key) && isSentence(candidate.key)));
    });
    if (voice == voices_.end()) return false;

    if (sound.flags & kChangeVolume) voice->sound.volume = sound.volume;
    if (sound.flags & kChangePitch) voice->sound.pitch = sound.pitch;
    if (sound.flags & kStop) voices_.erase(voice);
    return true;
}

// A loop that is dropped never comes back, so other sounds go first, and of those the nearest to its end.
void Voices::makeRoomFor(size_t samples) {
    for (const Voice& voice : voices_) samples += voice.wave->samples.size();
    while (voices_.size() >= kMostVoices || (samples > kMostVoiceSamples && !voices_.empty())) {
        const auto leaving = std::ranges::min_element(voices_, {}, [](const Voice& voice) {
            return std::pair(voice.loops(), voice.wave->seconds() - voice.seconds);
        });
        samples -= leaving->wave->samples.size();
        voices_.erase(leaving);
    }
}

void Voices::advance(double seconds) {
    samplesStarted_ = 0;
    for (Voice& voice : voices_) {
        voice.seconds += voice.finished() ? seconds : seconds * voice.sound.pitch / abi::sound::kNormalPitch;
        wrapIntoLoop(voice);
    }
    std::erase_if(voices_,
                  [](const Voice& voice) { return voice.seconds > voice.wave->seconds() + kLingerSeconds; });
}

void Voices::follow(std::span<const abi::EntityState> entities) {
    for (Voice& voice : voices_) {
        const auto entity =
            std::ranges::lower_bound(entities, voice.sound.entity, {}, &abi::EntityState::index);
        if (entity == entities.end() || entity->index != voice.sound.entity) continue;
        voice.sound.origin = entity->origin + entity->bounds.centre();
        makeValid(voice.sound);
    }
}

scene::Mouths Voices::mouths() const {
    scene::Mouths mouths;
    for (const Voice& voice : voices_) {
        const bool spoken = voice.sound.channel == Channel::Voice || voice.sound.channel == Channel::Stream;
        if (spoken && voice.sound.entity > 0 && !voice.finished())
            mouths.push_back({voice.sound.entity, loudness(voice)});
    }
    return mouths;
}

}  // namespace fl::audio
