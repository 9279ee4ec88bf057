// The samples behind the names that a game plays: files, and sentences put together from files.
#pragma once

#include <memory>
#include <unordered_set>

#include "goldsrc/files/file_system.h"
#include "goldsrc/sound/sentences.h"

namespace fl::audio {

using WavePtr = std::shared_ptr<const goldsrc::Wave>;

inline bool isSentence(std::string_view name) {
    return name.starts_with('!');
}

// Names that are spelt differently and mean the same sound give the same key.
std::string soundKey(std::string_view name);

class SoundBank {
public:
    explicit SoundBank(const goldsrc::FileSystem& files);

    // Reads these now, so that playing them waits for nothing.
    void precache(std::span<const std::string> names);

    // Frees all others.
    void keepOnly(std::span<const std::string> names);

    // A file under sound/; or '!' and a sentence's name or number; or "!#" and words. One that is missing or
    // damaged is silence, and is logged the first time.
    WavePtr get(std::string_view name, int pitch);

    // Those of a name that starts with '!'.
    std::vector<Word> wordsOf(std::string_view sentence);
    std::string_view nameOf(std::string_view sentence) const { return sentences_.nameOf(sentence.substr(1)); }

    // Logs each text only once.
    void warn(const std::string& problem);

private:
    struct Entry {
        WavePtr wave;
        std::string problem;
        size_t bytes = 0;  // Of its file or of its samples, whichever is more.
    };

    const Entry& load(const std::string& key);
    WavePtr file(std::string_view name);
    WavePtr sentence(std::string_view name, int pitch);

    const goldsrc::FileSystem& files_;
    Sentences sentences_;
    std::unordered_map<std::string, Entry> entries_;
    size_t bytes_ = 0;  // Of all entries.
    std::unordered_set<std::string> warnings_;
};

}  // namespace fl::audio
