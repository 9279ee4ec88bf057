// Decides which subtitles show, and for how long.
#pragma once

#include <span>

#include "goldsrc/sound/captions.h"
#include "lambdavr/link/scene/soundscape.h"
#include "lambdavr/link/scene/subtitle.h"

namespace fl::audio {

class Subtitler {
public:
    // `bank` must outlive it.
    Subtitler(Captions captions, SoundBank& bank) : captions_(std::move(captions)), bank_(bank) {}

    void clear() { lines_.clear(); }

    // Oldest first. `seconds` have passed since the last call.
    std::vector<scene::Subtitle> follow(std::span<const Voice> voices, Vec3 head, float seconds);

private:
    struct Line {
        uint64_t voice;
        Caption caption;
        float age;  // Negative during its delay.
        float spokenSeconds;
        float lastAge;
    };

    Caption captionOf(const std::string& sound) const;
    void add(const Voice& voice);

    Captions captions_;
    SoundBank& bank_;
    std::vector<uint64_t> heard_;  // The voices that have been within earshot.
    std::vector<Line> lines_;
};

}  // namespace fl::audio
