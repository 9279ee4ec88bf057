// All that can be heard at one moment, as plain data. The game decides it, and the front end mixes it.
#pragma once

#include <optional>

#include "goldsrc/sound/sound_bank.h"
#include "lambdavr/link/scene/sounds.h"

namespace fl::audio {

constexpr int kRoomCount = 29;
constexpr size_t kMostVoices = 240;  // OpenAL Soft has 255 sources.

// Each voice has a copy in OpenAL, and speech is put together as it starts. So this bounds both the memory of
// all that plays and the work of one frame.
constexpr size_t kMostVoiceSamples = 64 << 20;

inline void makeValid(scene::Sound& sound) {
    sound.volume = confine(sound.volume, 0.0f, 1.0f);
    sound.attenuation = confine(sound.attenuation, 0.0f, 4.0f);
    sound.pitch = sound.pitch > 1 ? std::min(sound.pitch, 255) : abi::sound::kNormalPitch;
    for (int axis = 0; axis < 3; ++axis) sound.origin[axis] = confine(sound.origin[axis], -1e6f, 1e6f);
}

// Negative beyond earshot. A sound of attenuation 1 fades out over 1000 map units.
inline float gainAt(const scene::Sound& sound, float distance) {
    return sound.volume * (1 - distance * sound.attenuation / 1000);
}

// A sound that is playing. Each process finds the key and the wave for itself.
struct Voice {
    uint64_t id = 0;  // Never used twice.
    scene::Sound sound;
    int firstPitch = abi::sound::kNormalPitch;  // A sentence is put together for it.
    std::string key;
    WavePtr wave;
    double seconds = 0;  // Into the wave.

    bool loops() const { return wave->loopStart && sound.channel != abi::Channel::Stream; }
    bool finished() const { return seconds >= wave->seconds(); }
};

struct Listener {
    Pose head;
    int entity = abi::kPlayerIndex;  // Its own sounds are heard in the head.
    std::optional<Vec3> weapon{};    // But those of its weapon are heard from here.
    int room = 0;
    float gain = 1;  // Of all but the music. The game lowers it when the player is stunned.
};

// The files that a level may play.
struct LevelSounds {
    bool isNewLevel = false;  // Or else the list has grown.
    std::vector<std::string> names;
};

struct Soundscape {
    Listener listener;
    std::vector<Voice> voices;  // By rising id.
    scene::PlayingMusic music;
    bool musicChanged = false;         // Since the last one.
    std::optional<LevelSounds> level;  // When they change.
};

}  // namespace fl::audio
