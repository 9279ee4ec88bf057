// Makes each Soundscape heard. It reads the game's sounds itself, takes any values, and outlasts its device.
#pragma once

#include <chrono>

#include "core/console/cvars.h"
#include "lambdavr/frontend/mixer/mixer.h"

namespace fl::audio {

class Playback {
public:
    // Both must outlive it. It defines the variables for volume.
    Playback(const goldsrc::FileSystem& files, console::Cvars& cvars, Output output);

    // It also ends a pause.
    void update(Soundscape heard);

    // Holds everything where it is, until the next update.
    void pause();

    // Ends all sounds and the music. The next update may use any ids.
    void stop();

    // The same, when the files have become others.
    void forgetFiles();

    // Output::Loopback only: mixes the next left and right samples.
    void render(std::span<Vec2> frames);

private:
    using Clock = std::chrono::steady_clock;

    bool followDevice();
    void followLevel(const LevelSounds& level);
    void followVoices(std::vector<Voice> voices);
    std::unique_ptr<Mp3Stream> open(const scene::PlayingMusic& music);

    const goldsrc::FileSystem& files_;
    Output output_;
    const console::Cvar& soundVolume_;
    const console::Cvar& musicVolume_;
    std::unique_ptr<SoundBank> bank_;
    std::vector<Voice> voices_;
    std::unique_ptr<Mixer> mixer_;             // Null if nothing can be heard.
    std::optional<Clock::time_point> reopen_;  // While the device is lost.
};

}  // namespace fl::audio
