// Sounds: uncompressed WAV files, with the cue points by which GoldSrc loops them.
#pragma once

#include <cstdint>
#include <optional>

#include "core/base/files.h"

namespace fl::goldsrc {

struct Wave {
    int rate = 22050;
    std::vector<int16_t> samples;     // One channel: a file's are mixed.
    std::optional<size_t> loopStart;  // After its last sample it goes on from this one.

    double seconds() const { return static_cast<double>(samples.size()) / rate; }
};

// Throws if the file is damaged or compressed. One that is merely cut short gives what it has.
Wave readWave(ByteSpan bytes, std::string_view name);

Bytes writeWave(const Wave& wave);

}  // namespace fl::goldsrc
