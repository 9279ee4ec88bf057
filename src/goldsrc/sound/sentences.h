// Speech: the lines of sound/sentences.txt, each a row of recorded words with options.
//
//     HG_ALERT0 hgrunt/(t20) clik(p120) we!(e90), got! hostiles!(v80)
#pragma once

#include <string>
#include <unordered_map>

#include "goldsrc/formats/wave.h"

namespace fl::audio {

// All in per cent.
struct WordOptions {
    int pitch = 100;
    int volume = 100;
    int start = 0;
    int end = 100;
    int compression = 0;  // So much of the word is left out, evenly.

    bool operator==(const WordOptions&) const = default;
};

struct Word {
    std::string file;  // Under sound/.
    WordOptions options;
};

// Of a line without its name.
std::vector<Word> parseWords(std::string_view text);

// Adds one word to speech that will be played at `sentencePitch` per cent.
void appendWord(goldsrc::Wave& speech, const goldsrc::Wave& word, const WordOptions& options,
                int sentencePitch);

class Sentences {
public:
    explicit Sentences(std::string_view file);

    // By name in any case, or by number. Null if there is none.
    const std::string* find(std::string_view key) const;

    // The name of the sentence with that number. Any other key is its own name.
    std::string_view nameOf(std::string_view key) const;

private:
    std::vector<std::string> byNumber_;
    std::vector<std::string> names_;  // Of those.
    std::unordered_map<std::string, std::string> byName_;
};

}  // namespace fl::audio
