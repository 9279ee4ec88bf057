#include "goldsrc/sound/sound_bank.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "goldsrc/files/text_file.h"

namespace fl::audio {

using goldsrc::Wave;

constexpr size_t kMaxLevelMegabytes = 256;

// Half-Life's copies of these silences hold stray samples, which click.
constexpr std::string_view kSilences[] = {"sound/common/null.wav", "sound/vox/_comma.wav",
                                          "sound/vox/_period.wav"};

std::string soundKey(std::string_view name) {
    if (isSentence(name)) return toLower(name);
    if (name.starts_with('*')) name.remove_prefix(1);  // It chooses a channel.
    return goldsrc::canonicalName(fl::format("sound/{}", name));
}

SoundBank::SoundBank(const goldsrc::FileSystem& files)
    : files_(files), sentences_(goldsrc::readText(files, "sound/sentences.txt")) {}

void SoundBank::precache(std::span<const std::string> names) {
    for (const std::string& name : names) {
        if (!name.empty() && !isSentence(name)) load(soundKey(name));
    }
}

void SoundBank::keepOnly(std::span<const std::string> names) {
    std::unordered_map<std::string, Entry> kept;
    for (const std::string& name : names) kept.insert(entries_.extract(soundKey(name)));
    entries_ = std::move(kept);
    bytes_ = 0;
    for (const auto& [key, entry] : entries_) bytes_ += entry.bytes;
}

WavePtr SoundBank::get(std::string_view name, int pitch) {
    return isSentence(name) ? sentence(name, pitch) : file(name);
}

void SoundBank::warn(const std::string& problem) {
    constexpr size_t kMostWarnings = 4096;
    constexpr size_t kShownBytes = 1024;
    if (warnings_.size() < kMostWarnings && warnings_.insert(problem.substr(0, kShownBytes)).second)
        logWarning("{}", problem);
}

const SoundBank::Entry& SoundBank::load(const std::string& key) {
    static const Entry noRoom{
        std::make_shared<const Wave>(),
        fl::format("this level's sounds are over the limit of {} MB: the rest are silent",
                   kMaxLevelMegabytes)};
    if (const auto known = entries_.find(key); known != entries_.end()) return known->second;
    if (bytes_ > kMaxLevelMegabytes << 20) return noRoom;

    Entry& entry = entries_[key];
    Wave wave;
    try {
        const std::optional<Bytes> file = files_.readIfPresent(key);
        if (!file) fail("{} is missing", key);
        entry.bytes = file->size();
        wave = goldsrc::readWave(*file, key);
        if (std::ranges::count(kSilences, key) > 0) std::ranges::fill(wave.samples, 0);
    } catch (const Error& error) {
        entry.problem = error.what();
    }
    entry.bytes = std::max(entry.bytes, wave.samples.capacity() * sizeof(int16_t)) + sizeof entry +
                  key.size() + entry.problem.size();
    bytes_ += entry.bytes;
    entry.wave = std::make_shared<const Wave>(std::move(wave));
    return entry;
}

// Games precache hundreds of sounds that a map never plays, so a problem is told only once it can be heard.
WavePtr SoundBank::file(std::string_view name) {
    const Entry& entry = load(soundKey(name));
    if (!entry.problem.empty()) warn(entry.problem);
    return entry.wave;
}

std::vector<Word> SoundBank::wordsOf(std::string_view sentence) {
    const std::string_view key = sentence.substr(1);
    if (key.starts_with('#')) return parseWords(key.substr(1));
    if (const std::string* text = sentences_.find(key)) return parseWords(*text);
    warn(fl::format("sound/sentences.txt has no sentence {}", key));
    return {};
}

WavePtr SoundBank::sentence(std::string_view name, int pitch) {
    const std::vector<Word> words = wordsOf(name);
    Wave speech;
    for (const Word& word : words) speech.rate = std::max(speech.rate, file(word.file)->rate);
    for (const Word& word : words) appendWord(speech, *file(word.file), word.options, pitch);
    return std::make_shared<const Wave>(std::move(speech));
}

}  // namespace fl::audio
