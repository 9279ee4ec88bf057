// What the client and saved games exchange with the sound system, as plain data.
#pragma once

#include <string>
#include <vector>

#include "protocol/snapshot.h"

namespace fl::scene {

// The client's events and HUD ask for sounds in the same form as the server. A sound follows its entity; one
// of entity 0 or less stays at its origin. One of the player, or without attenuation, is heard in the head.
using Sound = protocol::Sound;

inline Sound interfaceSound(std::string name, float volume) {
    return {.name = std::move(name), .entity = protocol::kPlayerIndex, .volume = volume};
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
