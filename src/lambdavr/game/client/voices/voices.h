// The sounds that are playing, and GoldSrc's rules for starting, replacing, changing and stopping them.
#pragma once

#include "goldsrc/abi/state.h"
#include "goldsrc/sound/sound_bank.h"
#include "lambdavr/link/scene/sounds.h"
#include "lambdavr/link/scene/soundscape.h"

namespace fl::audio {

class Voices {
public:
    explicit Voices(SoundBank& bank) : bank_(bank) {}

    // Starts, changes or stops one, as its flags say. One that starts does so `seconds` in.
    void obey(scene::Sound sound, double seconds = 0);
    void clear() { voices_.clear(); }

    void advance(double seconds);

    // One whose entity is not among these stays where it last was.
    void follow(std::span<const abi::EntityState> entities);

    // By rising id. A finished one stays for a moment, since a device runs a little behind the game.
    std::span<const Voice> all() const { return voices_; }

    scene::Mouths mouths() const;

private:
    bool alter(const scene::Sound& sound, const std::string& key);
    void makeRoomFor(size_t samples);

    SoundBank& bank_;
    std::vector<Voice> voices_;
    uint64_t nextId_ = 1;
    size_t samplesStarted_ = 0;  // In this frame.
};

}  // namespace fl::audio
