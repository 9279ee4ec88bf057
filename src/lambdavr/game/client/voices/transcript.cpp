#include "lambdavr/game/client/voices/transcript.h"

#include <algorithm>

#include "core/base/parse.h"

namespace fl::audio {
namespace {

// Noises, and the marks of who speaks, as in "ba_later".
constexpr std::string_view kUnspoken[] = {"",     "ba",      "beep", "bizwarn", "blip",   "bloop",
                                          "boop", "buzwarn", "buzz", "clik",    "dadeda", "deeoo",
                                          "doop", "fuzz",    "gman", "hiss",    "sci",    "woop"};

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

// Without the number of a take, as in "hello2". Empty for the name of a map, as in "c1a0_sci_getaway".
std::string_view spokenPartOf(std::string_view piece) {
    if (std::ranges::all_of(piece, isDigit)) return piece;
    if (piece.size() >= 4 && isDigit(piece[1]) && piece[2] == 'a' && isDigit(piece[3])) return "";
    while (isDigit(piece.back())) piece.remove_suffix(1);
    return piece;
}

}  // namespace

bool isSpokenWordByWord(std::span<const Word> words) {
    if (words.size() < 2) return false;
    const std::string file = toLower(words.front().file);
    const std::string_view folder = std::string_view(file).substr(0, file.find_first_of("/\\"));
    return folder == "vox" || folder == "fvox" || folder == "hgrunt";
}

std::string transcriptOf(std::span<const Word> words) {
    std::string text;
    bool shouted = false;
    bool startsSentence = true;
    for (const Word& word : words) {
        std::string name = toLower(word.file.substr(word.file.find_last_of("/\\") + 1));
        name.resize(name.rfind('.'));
        shouted |= std::erase(name, '!') != 0;
        if (name == "_comma" || name == "_period") {
            if (!startsSentence && text.back() != ',') text += name == "_comma" ? ',' : '.';
            startsSentence = text.empty() || text.back() == '.';
            continue;
        }
        for (const std::string_view piece : split(name, '_')) {
            std::string spoken(spokenPartOf(piece));
            if (std::ranges::count(kUnspoken, spoken) != 0) continue;
            if ((startsSentence || spoken == "i") && spoken[0] >= 'a' && spoken[0] <= 'z')
                spoken[0] = static_cast<char>(spoken[0] - 'a' + 'A');
            text.append(text.empty() ? "" : " ").append(spoken);
            startsSentence = false;
        }
    }
    if (text.ends_with(',') || text.ends_with('.')) text.pop_back();
    return text.empty() ? text : text + (shouted ? '!' : '.');
}

}  // namespace fl::audio
