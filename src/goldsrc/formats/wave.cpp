#include "goldsrc/formats/wave.h"

#include <algorithm>

#include "core/base/error.h"
#include "goldsrc/files/file_view.h"

namespace fl::goldsrc {
namespace {

constexpr Magic kRiff{'R', 'I', 'F', 'F'};
constexpr Magic kWave{'W', 'A', 'V', 'E'};
constexpr Magic kFormat{'f', 'm', 't', ' '};
constexpr Magic kData{'d', 'a', 't', 'a'};
constexpr Magic kCue{'c', 'u', 'e', ' '};
constexpr Magic kList{'L', 'I', 'S', 'T'};
constexpr Magic kRegion{'l', 't', 'x', 't'};
constexpr Magic kLoopPurpose{'m', 'a', 'r', 'k'};

constexpr int kMaxSamples = 64 << 20;  // 25 minutes at 44.1 kHz.

constexpr uint16_t kPcm = 1;
constexpr uint16_t kExtensible = 0xfffe;  // The real encoding follows, at kSubformatOffset.
constexpr int kSubformatOffset = 24;

struct ChunkHeader {
    Magic id;
    uint32_t size;
};

struct Format {
    uint16_t encoding;
    uint16_t channels;
    uint32_t rate;
    uint32_t bytesPerSecond;
    uint16_t frameBytes;
    uint16_t bits;
};

struct FirstCue {
    uint32_t count;
    uint32_t id;
    uint32_t position;
    Magic chunk;
    uint32_t chunkStart;
    uint32_t blockStart;
    uint32_t sample;
};

struct Region {
    uint32_t cueId;
    uint32_t length;
    Magic purpose;
};

struct Chunks {
    std::optional<ByteSpan> format, data, cue, region;
};

// Editors often get the last chunk's size wrong, so a chunk ends with the file at the latest.
template <typename Visit>
void visitChunks(ByteSpan rest, const Visit& visit) {
    while (rest.size() >= sizeof(ChunkHeader)) {
        const auto header = loadUnaligned<ChunkHeader>(rest.data());
        rest = rest.subspan(sizeof header);
        const size_t size = std::min<size_t>(header.size, rest.size());
        visit(header.id, rest.first(size));
        rest = rest.subspan(std::min(size + size % 2, rest.size()));
    }
}

Chunks findChunks(const FileView& file) {
    const ByteSpan bytes = file.bytes();
    if (bytes.size() < 12 || loadUnaligned<Magic>(bytes.data()) != kRiff ||
        loadUnaligned<Magic>(bytes.data() + 8) != kWave) {
        fail("{} is not a WAV file; get a fresh copy", file.name());
    }
    Chunks chunks;
    visitChunks(bytes.subspan(12), [&](Magic id, ByteSpan body) {
        if (id == kFormat && !chunks.format) chunks.format = body;
        if (id == kData && !chunks.data) chunks.data = body;
        if (id == kCue && !chunks.cue) chunks.cue = body;
        if (id != kList || body.size() < sizeof(Magic)) return;
        visitChunks(body.subspan(sizeof(Magic)), [&](Magic innerId, ByteSpan inner) {
            if (innerId == kRegion && !chunks.region) chunks.region = inner;
        });
    });
    file.require(chunks.format && chunks.data, "chunks");
    return chunks;
}

Format readFormat(const FileView& chunk) {
    auto format = chunk.record<Format>(0, "format fields");
    if (format.encoding == kExtensible)
        format.encoding = chunk.record<uint16_t>(kSubformatOffset, "format fields");
    if (format.encoding != kPcm)
        fail("{} is not plain PCM; save it with 8 or 16 bits a sample", chunk.name());
    chunk.require(format.channels >= 1 && format.channels <= 8 && format.rate >= 1000 &&
                      format.rate <= 192000 && format.bits >= 8 && format.bits <= 32 && format.bits % 8 == 0,
                  "format fields");
    return format;
}

std::vector<int16_t> readSamples(const FileView& data, const Format& format) {
    const int width = format.bits / 8;
    const int64_t count = std::ssize(data.bytes()) / (width * format.channels);
    data.limit(count, kMaxSamples, "samples");
    std::vector<int16_t> samples(count);
    const std::byte* next = data.bytes().data();
    for (int16_t& sample : samples) {
        int sum = 0;
        for (int channel = 0; channel < format.channels; ++channel, next += width) {
            sum += width == 1 ? (std::to_integer<int>(*next) - 128) * 256
                              : loadUnaligned<int16_t>(next + width - 2);
        }
        sample = static_cast<int16_t>(format.channels == 1 ? sum : sum / format.channels);
    }
    return samples;
}

// The first cue point starts the loop. A region that is marked for it gives its length.
void applyLoop(const Chunks& chunks, Wave& wave) {
    if (!chunks.cue || chunks.cue->size() < sizeof(FirstCue)) return;
    const auto cue = loadUnaligned<FirstCue>(chunks.cue->data());
    if (cue.count == 0 || cue.sample >= wave.samples.size()) return;
    wave.loopStart = cue.sample;

    if (!chunks.region || chunks.region->size() < sizeof(Region)) return;
    const auto region = loadUnaligned<Region>(chunks.region->data());
    if (region.purpose == kLoopPurpose && region.cueId == cue.id && region.length > 0)
        wave.samples.resize(std::min(wave.samples.size(), size_t{cue.sample} + region.length));
}

}  // namespace

Wave readWave(ByteSpan bytes, std::string_view name) {
    const Chunks chunks = findChunks({bytes, name});
    const Format format = readFormat({*chunks.format, name});
    Wave wave{.rate = static_cast<int>(format.rate), .samples = readSamples({*chunks.data, name}, format)};
    applyLoop(chunks, wave);
    return wave;
}

Bytes writeWave(const Wave& wave) {
    const auto rate = static_cast<uint32_t>(wave.rate);
    FileBuilder file;
    file.append(ChunkHeader{});
    file.append(kWave);
    file.append(ChunkHeader{kFormat, sizeof(Format)});
    file.append(Format{kPcm, 1, rate, rate * 2, 2, 16});
    file.append(ChunkHeader{kData, static_cast<uint32_t>(wave.samples.size() * 2)});
    file.append(wave.samples);
    if (wave.loopStart) {
        const auto start = static_cast<uint32_t>(*wave.loopStart);
        file.append(ChunkHeader{kCue, sizeof(FirstCue)});
        file.append(FirstCue{1, 1, start, kData, 0, 0, start});
    }
    file.overwrite(0, ChunkHeader{kRiff, static_cast<uint32_t>(file.size() - sizeof(ChunkHeader))});
    return file.finish();
}

}  // namespace fl::goldsrc
