#include "lambdavr/frontend/mixer/music.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

#include <mpg123.h>

#include "core/base/error.h"

namespace fl::audio {

Mp3Stream::Mp3Stream(Bytes file, std::string_view name, bool looping, double seconds)
    : file_(std::move(file)), decoder_(mpg123_new(nullptr, nullptr), mpg123_delete), looping_(looping) {
    constexpr size_t kMaxMegabytes = 64;
    if (file_.size() > kMaxMegabytes << 20) fail("{} is over the limit of {} MB", name, kMaxMegabytes);
    open(name);
    const auto length = static_cast<double>(mpg123_length(decoder_.get()));
    double start = seconds * static_cast<double>(rate_);
    if (!(start > 0) || length <= 0) return;
    if (looping) start = std::fmod(start, length);
    ended_ = !(start < length) || mpg123_seek(decoder_.get(), static_cast<off_t>(start), SEEK_SET) < 0;
}

void Mp3Stream::open(std::string_view name) {
    const auto readFile = [](void* stream, void* into, size_t size) {
        Mp3Stream& self = *static_cast<Mp3Stream*>(stream);
        size = std::min(size, self.file_.size() - self.filePosition_);
        std::copy_n(self.file_.data() + self.filePosition_, size, static_cast<std::byte*>(into));
        self.filePosition_ += size;
        return static_cast<ssize_t>(size);
    };
    const auto seekFile = [](void* stream, off_t offset, int whence) -> off_t {
        Mp3Stream& self = *static_cast<Mp3Stream*>(stream);
        if (whence != SEEK_SET)
            offset += static_cast<off_t>(whence == SEEK_CUR ? self.filePosition_ : self.file_.size());
        if (offset < 0 || std::cmp_greater(offset, self.file_.size())) return -1;
        self.filePosition_ = offset;
        return offset;
    };

    mpg123_handle* decoder = decoder_.get();
    FL_ASSERT(decoder != nullptr);
    mpg123_param(decoder, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_SKIP_ID3V2, 0);
    mpg123_replace_reader_handle(decoder, readFile, seekFile, nullptr);
    mpg123_format_none(decoder);
    mpg123_format2(decoder, 0, MPG123_STEREO, MPG123_ENC_SIGNED_16);
    if (mpg123_open_handle(decoder, this) != MPG123_OK ||
        mpg123_getformat(decoder, &rate_, nullptr, nullptr) != MPG123_OK) {
        fail("{} is damaged or is no MP3 file; get a fresh copy", name);
    }

    // Files that were joined may change their rate midway. We hold on to the first.
    mpg123_format_none(decoder);
    mpg123_format(decoder, rate_, MPG123_STEREO, MPG123_ENC_SIGNED_16);
}

std::span<int16_t> Mp3Stream::read(std::span<int16_t> samples) {
    size_t bytes = 0;
    for (int attempt = 0; attempt < 3 && bytes == 0 && !ended_; ++attempt) {
        const int result = mpg123_read(decoder_.get(), samples.data(), samples.size_bytes(), &bytes);
        if (result != MPG123_OK && result != MPG123_NEW_FORMAT)
            ended_ = !looping_ || mpg123_seek(decoder_.get(), 0, SEEK_SET) < 0;
    }
    ended_ |= bytes == 0;
    return samples.first(bytes / sizeof(int16_t));
}

}  // namespace fl::audio
