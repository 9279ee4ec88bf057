#include "goldsrc/sound/sentences.h"

#include <algorithm>
#include <cmath>

#include "core/base/parse.h"

namespace fl::audio {
namespace {

constexpr size_t kMaxLineBytes = 2048;
constexpr size_t kMaxWords = 64;
constexpr size_t kMaxSpeechSamples = 8'000'000;

// Such as "p110 e90".
WordOptions parseOptions(std::string_view text, WordOptions options) {
    for (size_t at = 0; at < text.size();) {
        const char letter = toLower(text[at++]);
        const size_t end = std::min(text.find_first_not_of("0123456789", at), text.size());
        const std::optional<int> value = parseNumber<int>(text.substr(at, end - at));
        at = end;
        if (!value) continue;
        if (letter == 'p') options.pitch = std::min(*value, 255);
        if (letter == 'v') options.volume = std::min(*value, 255);
        if (letter == 's') options.start = std::min(*value, 100);
        if (letter == 'e') options.end = std::min(*value, 100);
        if (letter == 't') options.compression = std::min(*value, 100);
    }
    return options;
}

// Removes and returns what is before the first of `stops`.
std::string_view takeUntil(std::string_view& text, std::string_view stops) {
    const std::string_view taken = text.substr(0, text.find_first_of(stops));
    text.remove_prefix(taken.size());
    return taken;
}

// Resamples by `step`. A cut is faded, or it would click.
void appendPiece(goldsrc::Wave& speech, std::span<const int16_t> piece, double step, float gain, bool cut) {
    const size_t room = kMaxSpeechSamples - speech.samples.size();
    const size_t count = std::min(static_cast<size_t>(static_cast<double>(piece.size()) / step), room);
    const float fadeSamples = cut ? 0.002f * static_cast<float>(speech.rate) : 1;
    for (size_t index = 0; index < count; ++index) {
        const double place = static_cast<double>(index) * step;
        const auto before = static_cast<size_t>(place);
        const float a = piece[before];
        const float b = piece[std::min(before + 1, piece.size() - 1)];
        const float value = a + (b - a) * static_cast<float>(place - static_cast<double>(before));
        const float fade =
            std::min(static_cast<float>(std::min(index + 1, count - index)) / fadeSamples, 1.0f);
        speech.samples.push_back(static_cast<int16_t>(std::clamp(value * gain * fade, -32767.0f, 32767.0f)));
    }
}

}  // namespace

std::vector<Word> parseWords(std::string_view text) {
    text = text.substr(0, kMaxLineBytes);
    text = trim(text.substr(0, std::min(text.find("//"), text.find('{'))));

    std::string_view folder = "vox/";
    if (const size_t slash = text.find_last_of("/\\"); slash != std::string_view::npos) {
        folder = text.substr(0, slash + 1);
        text.remove_prefix(slash + 1);
    }

    std::vector<Word> words;
    WordOptions defaults;
    const auto add = [&](std::string_view name, const WordOptions& options) {
        if (words.size() < kMaxWords) words.push_back({fl::format("{}{}.wav", folder, name), options});
    };
    while (!text.empty()) {
        const std::string_view name = takeUntil(text, " \t,.(");
        WordOptions options = defaults;
        if (text.starts_with('(')) options = parseOptions(takeUntil(text, ")"), defaults);
        if (text.starts_with(')')) text.remove_prefix(1);

        // Options without a word hold for the rest of the sentence.
        if (name.empty()) defaults = options;
        if (!name.empty()) add(name, options);

        const size_t gap = std::min(text.find_first_not_of(" \t,."), text.size());
        const size_t mark = text.find_first_of(",.");
        if (mark < gap && gap < text.size()) add(text[mark] == ',' ? "_comma" : "_period", defaults);
        text.remove_prefix(gap);
    }
    return words;
}

void appendWord(goldsrc::Wave& speech, const goldsrc::Wave& word, const WordOptions& options,
                int sentencePitch) {
    const size_t first = word.samples.size() * options.start / 100;
    const size_t last = word.samples.size() * (options.end > options.start ? options.end : 100) / 100;
    const auto kept = std::span(word.samples).subspan(first, last - first);

    // A word's pitch is added to the sentence's.
    const double pitch = std::max(sentencePitch + options.pitch - 100, 10);
    const double step = pitch / sentencePitch * word.rate / speech.rate;

    // Dropping the end of each eighth shortens a word and leaves its pitch alone.
    const size_t pieces = options.compression > 0 ? 8 : 1;
    const size_t length = kept.size() / pieces;
    for (size_t piece = 0; piece < pieces; ++piece) {
        appendPiece(speech, kept.subspan(piece * length, length * (100 - options.compression) / 100), step,
                    static_cast<float>(options.volume) / 100,
                    pieces > 1 || kept.size() < word.samples.size());
    }
}

// The game numbers the lines too, and asks by number. It counts those that start with a letter and hold a
// space, and so must we.
Sentences::Sentences(std::string_view file) {
    for (; !file.empty(); file.remove_prefix(std::min<size_t>(file.size(), 1))) {
        std::string_view line = takeUntil(file, "\n");
        line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
        const bool counted =
            line.find(' ') != std::string_view::npos && toLower(line[0]) >= 'a' && toLower(line[0]) <= 'z';
        line = trim(line);
        const std::string name = toLower(takeUntil(line, " \t"));
        if (counted) byNumber_.emplace_back(trim(line));
        if (counted) names_.push_back(name);
        if (!name.empty() && !name.starts_with('/')) byName_.emplace(name, trim(line));
    }
}

std::string_view Sentences::nameOf(std::string_view key) const {
    const std::optional<size_t> number = parseNumber<size_t>(key);
    return number && *number < names_.size() ? names_[*number] : key;
}

const std::string* Sentences::find(std::string_view key) const {
    if (const std::optional<size_t> number = parseNumber<size_t>(key))
        return *number < byNumber_.size() ? &byNumber_[*number] : nullptr;
    const auto found = byName_.find(toLower(key));
    return found != byName_.end() ? &found->second : nullptr;
}

}  // namespace fl::audio
