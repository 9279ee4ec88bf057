#include "lambdavr/tools/bench/sound.h"

#include <cmath>

#include "goldsrc/formats/wave.h"
#include "lambdavr/frontend/mixer/playback.h"
#include "lambdavr/game/client/voices/audio.h"
#include "lambdavr/tools/bench/stopwatch.h"

namespace fl::bench {

double soundLoad(const goldsrc::FileSystem& files, int loops) {
    constexpr int kFramesPerSecond = 90;
    constexpr int kSeconds = 2;
    goldsrc::Wave hum{.loopStart = 0};
    for (int index = 0; index < hum.rate; ++index)
        hum.samples.push_back(static_cast<int16_t>(4000 * std::sin(index * 0.1)));
    files.write("sound/bench-hum.wav", goldsrc::writeWave(hum));

    console::Console console(nullptr);
    audio::Audio audio(files, console);
    audio::Playback playback(files, console.cvars(), audio::Output::Loopback);
    protocol::Snapshot snapshot{.time = 1, .level = std::make_shared<protocol::LevelInfo>()};
    playback.update(audio.update(snapshot, {}, {}));
    console.cvars().set("room_type", 5.0f);
    for (int loop = 0; loop < loops; ++loop) {
        snapshot.happenings.sounds.push_back({.name = "bench-hum.wav",
                                              .channel = abi::Channel::Static,
                                              .origin = Vec3(100, loop * 4, 0),
                                              .attenuation = 0.8f});
    }
    std::vector<Vec2> samples(audio::kLoopbackRate / kFramesPerSecond);
    const double milliseconds = millisecondsOf([&] {
        for (int frame = 0; frame < kSeconds * kFramesPerSecond; ++frame) {
            snapshot.time += 1.0 / kFramesPerSecond;
            playback.update(audio.update(snapshot, {},
                                         {glm::angleAxis(static_cast<float>(snapshot.time), Vec3(0, 0, 1))}));
            playback.render(samples);
            snapshot.happenings = {};
        }
    });
    return milliseconds / (kSeconds * 1000) * 100;
}

}  // namespace fl::bench
