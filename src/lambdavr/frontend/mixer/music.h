// A decoder of music that gives a little at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/base/files.h"

struct mpg123_handle_struct;

namespace fl::audio {

class Mp3Stream {
public:
    // Starts `seconds` in. Throws if the file holds no MP3, or is too large.
    Mp3Stream(Bytes file, std::string_view name, bool looping, double seconds);
    Mp3Stream(const Mp3Stream&) = delete;
    Mp3Stream& operator=(const Mp3Stream&) = delete;

    int rate() const { return static_cast<int>(rate_); }

    // Fills the start of `samples`, left and right in turn, and returns that part. Empty at the end.
    std::span<int16_t> read(std::span<int16_t> samples);

private:
    void open(std::string_view name);

    Bytes file_;
    size_t filePosition_ = 0;
    std::unique_ptr<mpg123_handle_struct, void (*)(mpg123_handle_struct*)> decoder_;
    long rate_ = 0;
    bool looping_;
    bool ended_ = false;
};

}  // namespace fl::audio
