// Makes voices and music heard, through OpenAL Soft. It decides nothing. Only one may exist at a time.
#pragma once

#include "lambdavr/audio/music.h"
#include "lambdavr/audio/output.h"
#include "lambdavr/audio/voices.h"

namespace fl::audio {

constexpr int kRoomCount = 29;

struct Listener {
    Pose head;
    int entity = abi::kPlayerIndex;  // Its own sounds are heard in the head.
    std::optional<Vec3> weapon{};    // But those of its weapon are heard from here.
    int room = 0;
    float soundVolume = 1;
    float musicVolume = 1;
};

class Mixer {
public:
    virtual ~Mixer() = default;

    // False for good once the device has been unplugged, or its server has gone.
    virtual bool connected() const = 0;

    // Each frame. It also ends a pause.
    virtual void update(std::span<const Voice> voices, const Listener& listener) = 0;
    virtual void pause() = 0;

    // Null for silence.
    virtual void setMusic(std::unique_ptr<Mp3Stream> music) = 0;

    virtual void render(std::span<Vec2> frames) = 0;
};

// Null if there is no such device.
std::unique_ptr<Mixer> openMixer(Output output);

}  // namespace fl::audio
