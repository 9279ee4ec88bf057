#include "speech.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/parse.h"
#include "paint.h"

namespace fl::range {
namespace {

enum class Kind { Vowel, Glide, Nasal, Hiss, Stop, Breath, Pause };

struct Phoneme {
    std::string_view name;
    Kind kind;
    int ms;
    Vec3 formants;  // In hertz.
    Vec3 glidesTo{};
    float voice = 1;
    float hiss = 0;
    float hissHertz = 4000;
};

using enum Kind;

constexpr Phoneme kPhonemes[] = {
    {"iy", Vowel, 130, {300, 2150, 2950}, {280, 2250, 3000}},
    {"ih", Vowel, 100, {410, 1900, 2570}},
    {"ey", Vowel, 160, {490, 1800, 2520}, {330, 2150, 2650}},
    {"eh", Vowel, 110, {560, 1720, 2500}},
    {"ae", Vowel, 150, {680, 1660, 2430}},
    {"aa", Vowel, 150, {720, 1150, 2550}},
    {"ao", Vowel, 150, {560, 880, 2550}},
    {"ah", Vowel, 110, {620, 1220, 2550}},
    {"ax", Vowel, 80, {500, 1400, 2500}},
    {"ow", Vowel, 160, {540, 1050, 2350}, {420, 820, 2300}},
    {"uh", Vowel, 100, {450, 1100, 2350}},
    {"uw", Vowel, 140, {340, 1200, 2200}, {310, 900, 2200}},
    {"er", Vowel, 140, {470, 1300, 1600}},
    {"ay", Vowel, 190, {720, 1200, 2550}, {400, 1950, 2550}},
    {"aw", Vowel, 190, {700, 1300, 2550}, {440, 900, 2350}},
    {"w", Glide, 75, {290, 610, 2150}, {}, 0.7f},
    {"y", Glide, 75, {260, 2100, 3020}, {}, 0.7f},
    {"r", Glide, 75, {330, 1060, 1380}, {}, 0.7f},
    {"l", Glide, 75, {340, 1000, 2850}, {}, 0.7f},
    {"m", Nasal, 80, {270, 950, 2200}, {}, 0.6f},
    {"n", Nasal, 75, {270, 1550, 2600}, {}, 0.6f},
    {"ng", Nasal, 90, {270, 2000, 2600}, {}, 0.6f},
    {"s", Hiss, 110, {320, 1450, 2600}, {}, 0, 0.5f, 6000},
    {"z", Hiss, 85, {260, 1450, 2600}, {}, 0.3f, 0.3f, 6000},
    {"sh", Hiss, 110, {300, 1850, 2700}, {}, 0, 0.6f, 2900},
    {"f", Hiss, 100, {340, 1050, 2100}, {}, 0, 0.08f, 7000},
    {"v", Hiss, 60, {240, 1050, 2100}, {}, 0.35f, 0.05f, 7000},
    {"th", Hiss, 95, {320, 1350, 2550}, {}, 0, 0.07f, 6500},
    {"dh", Hiss, 50, {270, 1350, 2550}, {}, 0.4f, 0.05f, 6500},
    {"p", Stop, 115, {300, 900, 2150}, {}, 0, 0.25f, 1000},
    {"b", Stop, 75, {200, 900, 2150}, {}, 0.15f, 0.2f, 1000},
    {"t", Stop, 105, {300, 1700, 2650}, {}, 0, 0.5f, 4500},
    {"d", Stop, 65, {200, 1700, 2650}, {}, 0.15f, 0.35f, 4000},
    {"k", Stop, 115, {300, 1900, 2400}, {}, 0, 0.5f, 2100},
    {"g", Stop, 75, {200, 1900, 2400}, {}, 0.15f, 0.4f, 2000},
    {"hh", Breath, 75, {450, 1800, 2550}, {}, 0},
    {",", Pause, 180, {500, 1500, 2500}, {}, 0},
    {".", Pause, 380, {500, 1500, 2500}, {}, 0},
};

// The mouth during one millisecond.
struct Instant {
    Vec3 formants;
    Vec3 sources;  // Voice, breath and hiss.
    float hissHertz = 4000;
    float pitch = 0;
    float damping = 1;
};

void append(std::vector<Instant>& track, const Phoneme& phoneme, float stretch, float pitch) {
    const int length = static_cast<int>(static_cast<float>(phoneme.ms) * stretch);
    const int release = length - (phoneme.voice > 0 ? 12 : 45);  // Of a stop: a burst, and then breath.
    for (int ms = 0; ms < length; ++ms) {
        Instant now{phoneme.formants,
                    {phoneme.voice, phoneme.kind == Breath, phoneme.hiss},
                    phoneme.hissHertz,
                    pitch,
                    phoneme.kind == Nasal ? 4.0f : 1.0f};
        const float progress = static_cast<float>(ms) / static_cast<float>(length);
        if (phoneme.glidesTo.x > 0)
            now.formants = glm::mix(now.formants, phoneme.glidesTo, glm::smoothstep(0.3f, 0.9f, progress));
        if (phoneme.kind == Stop && (ms < release || ms >= release + 15))
            now.sources = {phoneme.voice, ms >= release, 0};
        track.push_back(now);
    }
}

// The pitch sinks through a sentence, rises on each stress, and drops at the end, which is also drawn out.
std::vector<Instant> trackOf(std::string_view text) {
    const std::vector<std::string_view> names = split(trim(text), ' ');
    std::vector<Instant> track;
    float base = 125;
    for (auto name = names.begin(); name != names.end(); ++name) {
        const std::string lower = toLower(*name);
        const auto* phoneme = std::ranges::find(kPhonemes, lower, &Phoneme::name);
        if (phoneme == std::end(kPhonemes)) fail("\"{}\" is not a phoneme", *name);
        const bool stressed = lower != *name;
        const auto left = std::find(name, names.end(), ".") - name;
        const float stretch =
            (phoneme->kind == Vowel && !stressed ? 0.8f : 1.1f) * (left > 0 && left < 4 ? 1.25f : 1);
        append(track, *phoneme, stretch, left < 2 ? 88 : base + (stressed ? 22.0f : 0.0f));
        base = left == 0 ? 125 : std::max(base - 1.2f, 100.0f);
    }
    return track;
}

// Forwards and then backwards, so that nothing lags.
template <typename Value>
void smooth(std::vector<Instant>& track, Value Instant::* part, float ms) {
    for (int pass = 0; pass < 2; ++pass) {
        for (size_t index = 1; index < track.size(); ++index)
            track[index].*part = glm::mix(track[index - 1].*part, track[index].*part, 1 / ms);
        std::ranges::reverse(track);
    }
}

class Resonator {
public:
    // Both are shares of the sampling rate. A steady input passes unchanged.
    float pass(float input, float frequency, float bandwidth) {
        const float radius = std::exp(-kPi * bandwidth);
        const float b = 2 * radius * std::cos(2 * kPi * frequency);
        const float c = -radius * radius;
        const float output = (1 - b - c) * input + b * last_ + c * beforeLast_;
        beforeLast_ = std::exchange(last_, output);
        return output;
    }

private:
    float last_ = 0;
    float beforeLast_ = 0;
};

// How fast the flow through the glottis changes, over one period.
float pulse(float phase) {
    constexpr float kOpen = 0.55f;
    const float at = phase / kOpen;
    return at < 1 ? 2 * at - 3 * at * at : 0;
}

}  // namespace

goldsrc::Wave speak(std::string_view phonemes) {
    std::vector<Instant> track = trackOf(phonemes);
    smooth(track, &Instant::formants, 14);
    smooth(track, &Instant::sources, 3);
    smooth(track, &Instant::damping, 4);
    smooth(track, &Instant::pitch, 45);

    goldsrc::Wave wave;
    const auto rate = static_cast<float>(wave.rate);
    std::array<Resonator, 8> mouth;
    Resonator teeth;
    float phase = 0;
    for (size_t index = 0; index < track.size() * wave.rate / 1000; ++index) {
        const Instant& now = track[index * 1000 / wave.rate];
        const auto white = [&](int row) { return scatter({static_cast<int>(index), row}); };
        phase = glm::fract(phase + now.pitch / rate);
        float value =
            now.sources.x * pulse(phase) + (0.02f * now.sources.x + 0.3f * now.sources.y) * white(0);
        const std::array<Vec2, 8> resonances{{{now.formants.x, 80},
                                              {now.formants.y, 90 * now.damping},
                                              {now.formants.z, 140 * now.damping},
                                              {3400, 250},
                                              {4400, 400},
                                              {5600, 900},
                                              {6900, 1500},
                                              {8400, 2500}}};
        for (size_t formant = 0; formant < mouth.size(); ++formant)
            value = mouth[formant].pass(value, resonances[formant].x / rate, resonances[formant].y / rate);
        value += 0.4f * teeth.pass(now.sources.z * (white(1) - scatter({static_cast<int>(index) - 1, 1})),
                                   now.hissHertz / rate, 0.3f * now.hissHertz / rate);
        wave.samples.push_back(static_cast<int16_t>(30000 * std::tanh(0.45f * value)));
    }
    return wave;
}

}  // namespace fl::range
