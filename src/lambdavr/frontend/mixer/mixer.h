// Makes voices and music heard, through OpenAL Soft. It decides nothing. Only one may exist at a time.
#pragma once

#include "lambdavr/frontend/mixer/music.h"
#include "lambdavr/frontend/mixer/output.h"
#include "lambdavr/link/scene/soundscape.h"

namespace fl::audio {

// The player's settings, from 0 to 1.
struct Volumes {
    float sound = 1;
    float music = 1;
};

class Mixer {
public:
    virtual ~Mixer() = default;

    // False for good once the device has been unplugged, or its server has gone.
    virtual bool connected() const = 0;

    // Each frame. It also ends a pause.
    virtual void update(std::span<const Voice> voices, const Listener& listener, Volumes volumes) = 0;
    virtual void pause() = 0;

    // Null for silence.
    virtual void setMusic(std::unique_ptr<Mp3Stream> music) = 0;

    virtual void render(std::span<Vec2> frames) = 0;
};

// Null if there is no such device.
std::unique_ptr<Mixer> openMixer(Output output);

}  // namespace fl::audio
