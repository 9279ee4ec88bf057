#include "lambdavr/game/client/voices/subtitler.h"

#include <algorithm>

#include "lambdavr/game/client/voices/transcript.h"

namespace fl::audio {
namespace {

constexpr size_t kMostLines = 3;
constexpr float kFaintestGain = 0.05f;
constexpr float kLingerSeconds = 1;
constexpr float kBytesReadPerSecond = 20;

}  // namespace

// A sentence has a caption of its own, or else those of its recordings.
Caption Subtitler::captionOf(const std::string& sound) const {
    if (const Caption* own = captions_.find(isSentence(sound) ? bank_.nameOf(sound) : sound)) return *own;
    if (!isSentence(sound)) return {};
    const std::vector<Word> words = bank_.wordsOf(sound);
    if (isSpokenWordByWord(words)) return {transcriptOf(words)};

    Caption joined;
    for (const Word& word : words) {
        const Caption* part = captions_.find(word.file);
        if (part == nullptr) continue;
        if (joined.text.empty()) {
            joined = *part;
        } else if (joined.text.size() < kMaxCaptionBytes) {
            joined.text += " " + part->text;
        }
    }
    return joined;
}

void Subtitler::add(const Voice& voice) {
    Caption caption = captionOf(voice.sound.name);
    if (caption.text.empty()) return;
    if (!caption.speaker.empty()) caption.text = caption.speaker + " " + caption.text;

    // Several loudspeakers may say the same.
    if (std::ranges::any_of(lines_, [&](const Line& line) { return line.caption.text == caption.text; }))
        return;
    if (lines_.size() == kMostLines) lines_.erase(lines_.begin());
    const float spoken = static_cast<float>(voice.wave->seconds()) - caption.delaySeconds;
    const float age = static_cast<float>(voice.seconds) - caption.delaySeconds;
    caption.seconds =
        std::max({caption.seconds, spoken, static_cast<float>(caption.text.size()) / kBytesReadPerSecond});
    const float lastAge = caption.seconds + kLingerSeconds;
    lines_.push_back({voice.id, std::move(caption), age, spoken, lastAge});
}

std::vector<scene::Subtitle> Subtitler::follow(std::span<const Voice> voices, Vec3 head, float seconds) {
    const auto hasEnded = [&](uint64_t id) {
        return !std::ranges::binary_search(voices, id, {}, &Voice::id);
    };
    for (Line& line : lines_) {
        line.age += seconds;
        const bool wasCutOff = hasEnded(line.voice) && line.age < line.spokenSeconds - kLingerSeconds;
        if (wasCutOff) line.lastAge = std::min(line.lastAge, line.age + kLingerSeconds);
    }
    std::erase_if(lines_, [](const Line& line) { return line.age > line.lastAge; });

    std::erase_if(heard_, hasEnded);
    for (const Voice& voice : voices) {
        if (gainAt(voice.sound, glm::distance(head, voice.sound.origin)) < kFaintestGain ||
            std::ranges::count(heard_, voice.id) != 0)
            continue;
        heard_.push_back(voice.id);
        add(voice);
    }

    std::vector<scene::Subtitle> shown;
    for (const Line& line : lines_) {
        if (line.age >= 0)
            shown.push_back(
                {line.caption.text, line.caption.colour, std::min(line.age / line.caption.seconds, 1.0f)});
    }
    return shown;
}

}  // namespace fl::audio
