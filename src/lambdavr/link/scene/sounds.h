// What the client and saved games exchange with the sound system, as plain data.
#pragma once

#include <string>
#include <vector>

#include "core/base/math.h"
#include "goldsrc/abi/constants.h"

namespace fl::scene {

// A sound follows its entity; one of entity 0 or less stays at its origin. One of the player, or without
// attenuation, is heard in the head.
struct Sound {
    std::string name;  // A file under sound/, or '!' and a sentence's name or number.
    int entity = 0;
    abi::Channel channel = abi::Channel::Auto;
    Vec3 origin;
    float volume = 1;
    float attenuation = 0;
    int flags = 0;  // Bits of abi::sound.
    int pitch = abi::sound::kNormalPitch;
};

inline Sound interfaceSound(std::string name, float volume) {
    return {.name = std::move(name), .entity = abi::kPlayerIndex, .volume = volume};
}

struct Mouth {
    int entity = 0;
    int opening = 0;  // From 0 to 128. A model's mouth is fully open at 64.
};

// Of those who are speaking.
using Mouths = std::vector<Mouth>;

inline int mouthOpening(const Mouths& mouths, int entity) {
    for (const Mouth& mouth : mouths) {
        if (mouth.entity == entity) return mouth.opening;
    }
    return 0;
}

struct PlayingSound {
    Sound sound;         // With its latest origin, volume and pitch, and no flags.
    double seconds = 0;  // Into the file or sentence, at normal pitch.
};

struct PlayingMusic {
    std::string file;  // "media/Half-Life01.mp3". Empty for none.
    bool looping = false;
    double seconds = 0;
};

// All that a saved game needs in order to sound as it did.
struct SoundState {
    std::vector<PlayingSound> sounds;
    PlayingMusic music;
    int roomType = 0;
};

}  // namespace fl::scene
