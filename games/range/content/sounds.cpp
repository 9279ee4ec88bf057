// The game's sounds, each a function of time in seconds.
#include <algorithm>
#include <cmath>

#include "content.h"
#include "goldsrc/formats/wave.h"
#include "paint.h"

namespace fl::range {
namespace {

using Signal = float (*)(float);

float tone(float time, float hertz) {
    return std::sin(2 * kPi * glm::fract(time * hertz));
}

// Noise with little above `hertz`. With a whole number of them, it repeats every second.
float hiss(float time, int hertz) {
    return noise({time, 0}, {2 * hertz, 1});
}

// Starts at once but without a click, and falls to a third in `seconds`.
float decay(float time, float seconds) {
    return time < 0 ? 0 : std::min(time * 2000, 1.0f) * std::exp(-time / seconds);
}

// The partials of a struck bar.
float ring(float time, float hertz, float seconds) {
    return tone(time, hertz) * decay(time, seconds) +
           0.5f * tone(time, hertz * 2.76f) * decay(time, seconds / 2) +
           0.25f * tone(time, hertz * 5.4f) * decay(time, seconds / 4);
}

float note(float time, float hertz, float seconds) {
    return (tone(time, hertz) + 0.3f * tone(time, 2 * hertz) + 0.1f * tone(time, 3 * hertz)) *
           decay(time, seconds);
}

float click(float time) {
    return hiss(time, 5000) * decay(time, 0.008f) + 0.4f * ring(time, 900, 0.02f);
}

float beep(float t) {
    return note(t, 880, 0.05f) + note(t - 0.09f, 1320, 0.07f);
}

float bell(float t) {
    return ring(t, 784, 0.25f) + 0.5f * click(t);
}

float chime(float t) {
    return note(t, 659, 0.1f) + note(t - 0.08f, 988, 0.15f);
}

float clunk(float t) {
    return ring(t, 170, 0.07f) + hiss(t, 1500) * decay(t, 0.025f);
}

float crack(float t) {
    return hiss(t, 3000) * decay(t, 0.09f) * (0.6f + hiss(t, 45)) + ring(t, 130, 0.05f);
}

float creak(float t) {
    const float slip = glm::fract(t * 55 + t * t * 60) / 60;  // Since the metal last gave.
    return tone(slip, 820) * decay(slip, 0.005f) * std::sin(kPi * t / 0.35f);
}

float fanfare(float t) {
    return note(t, 392, 0.15f) + note(t - 0.16f, 523, 0.15f) + note(t - 0.32f, 659, 0.15f) +
           note(t - 0.48f, 784, 0.5f) + 0.5f * note(t - 0.48f, 523, 0.5f) + 0.5f * note(t - 0.48f, 262, 0.5f);
}

float reload(float t) {
    return 0.6f * click(t - 0.1f) + click(t - 0.55f) + 0.7f * click(t - 0.78f) + click(t - 0.86f);
}

float shot(float t) {
    return std::tanh(3 * hiss(t, 6000) * decay(t, 0.02f) + 2 * hiss(t, 700) * decay(t, 0.08f) +
                     2 * tone(t, 90) * decay(t, 0.04f));
}

float blast(float t) {
    return std::tanh(3 * hiss(t, 5000) * decay(t, 0.04f) + 3 * hiss(t, 450) * decay(t, 0.13f) +
                     3 * tone(t, 60) * decay(t, 0.07f)) +
           0.3f * (click(t - 0.38f) + click(t - 0.52f));
}

float alert(float t) {
    return note(t, 520, 0.04f) + note(t - 0.08f, 390, 0.04f) + note(t - 0.16f, 780, 0.09f);
}

// A whine that rises.
float charge(float t) {
    return (tone(t, 300 + 500 * t) + 0.4f * tone(t, 602 + 1000 * t)) * t * std::min((0.8f - t) * 30, 1.0f);
}

float zap(float t) {
    return std::tanh(4 * tone(t, 900 - 1100 * t) + 2 * hiss(t, 5000)) * decay(t, 0.07f);
}

float wreck(float t) {
    return crack(t) + 0.5f * tone(t, 500 - 240 * t) * decay(t, 0.3f) + clunk(t - 0.5f) +
           0.5f * clunk(t - 0.66f);
}

float hurt(float t) {
    return 2 * tone(t, 70) * decay(t, 0.08f) + hiss(t, 900) * decay(t, 0.04f);
}

float splash(float t) {
    return (hiss(t, 3500) + hiss(t, 600)) * (0.7f + 0.4f * hiss(t, 20)) * std::min(t * 25, 1.0f) *
           decay(t, 0.13f);
}

float step(float t) {
    return hiss(t, 350) * decay(t, 0.025f) + 0.15f * hiss(t, 3000) * decay(t - 0.03f, 0.02f);
}

float swing(float t) {
    return hiss(t, 900) * std::pow(std::sin(kPi * t / 0.25f), 4.0f);
}

float hum(float t) {
    return tone(t, 100) + 0.4f * tone(t, 200) + 0.15f * tone(t, 301) + 0.5f * hiss(t, 250);
}

float motor(float t) {
    return tone(t, 74) + 0.6f * tone(t, 148) + 0.2f * tone(t, 592) * tone(t, 9) + 0.6f * hiss(t, 700);
}

float rumble(float t) {
    const float joint = std::fmod(t, 0.5f);
    return 1.5f * hiss(t, 90) + 0.3f * hiss(t, 600) + 0.2f * tone(t, 220) +
           0.6f * (clunk(joint) + clunk(joint - 0.11f));
}

float water(float t) {
    return hiss(t, 2500) * 0.3f + hiss(t, 800) * (0.6f + 0.4f * hiss(t, 14)) + 0.5f * hiss(t, 150);
}

goldsrc::Wave sample(Signal signal, float seconds) {
    goldsrc::Wave wave;
    std::vector<float> values(static_cast<size_t>(seconds * static_cast<float>(wave.rate)));
    float peak = 0;
    for (size_t index = 0; index < values.size(); ++index) {
        values[index] = signal(static_cast<float>(index) / static_cast<float>(wave.rate));
        peak = std::max(peak, std::abs(values[index]));
    }
    for (const float value : values) wave.samples.push_back(static_cast<int16_t>(value / peak * 26000));
    return wave;
}

Bytes once(Signal signal, float seconds) {
    return writeWave(sample(signal, seconds));
}

// The signal must repeat every second.
Bytes loop(Signal signal) {
    goldsrc::Wave wave = sample(signal, 1);
    wave.loopStart = 0;
    return writeWave(wave);
}

}  // namespace

std::vector<NamedFile> synthesiseSounds() {
    return {{"alert", once(alert, 0.7f)},   {"blast", once(blast, 0.9f)},
            {"charge", once(charge, 0.8f)}, {"click", once(click, 0.15f)},
            {"hurt", once(hurt, 0.5f)},     {"wreck", once(wreck, 1.1f)},
            {"zap", once(zap, 0.4f)},       {"beep", once(beep, 0.5f)},
            {"bell", once(bell, 1.5f)},     {"chime", once(chime, 1)},
            {"clunk", once(clunk, 0.45f)},  {"crack", once(crack, 0.6f)},
            {"creak", once(creak, 0.35f)},  {"fanfare", once(fanfare, 3.5f)},
            {"reload", once(reload, 1)},    {"shot", once(shot, 0.6f)},
            {"splash", once(splash, 0.8f)}, {"step", once(step, 0.2f)},
            {"swing", once(swing, 0.25f)},  {"hum", loop(hum)},
            {"motor", loop(motor)},         {"rumble", loop(rumble)},
            {"water", loop(water)}};
}

}  // namespace fl::range
