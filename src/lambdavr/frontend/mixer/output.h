// Where sound goes.
#pragma once

namespace fl::audio {

// The three in the middle use the system's default device. If there is none, they say so and stay silent.
enum class Output {
    None,
    Desktop,   // Panned to suit whatever is plugged in.
    Headset,   // Binaural.
    Stereo,    // Never binaural, for a system that adds that itself.
    Loopback,  // In stereo, and heard only through Playback::render.
};

constexpr int kLoopbackRate = 44100;

}  // namespace fl::audio
