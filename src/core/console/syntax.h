// The console's language: commands end at a line break or semicolon, words at white space, quotes group
// words, and // starts a comment.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace fl::console {

struct Command {
    std::vector<std::string> words;  // The name, then the arguments.
    std::string argumentText;        // All after the name, as it was written.

    // The player gave it, or gave and defined the alias that holds it. Never so for a config or a game
    // library.
    bool fromPlayer = false;

    // Told the cause, besides the log.
    std::function<void(const std::string&)> onFailure;

    // Empty past the end.
    const std::string& operator[](size_t index) const;
    size_t size() const { return words.size(); }
};

// Takes text as editors save it: with a byte order mark, any line ends, or no final one.
std::vector<Command> parseCommands(std::string_view text);

// A command of exactly these words, whatever they contain. The way to pass on a name from a file.
Command commandOf(std::vector<std::string> words);

// Without the quotes and control characters by which text could break out of a quoted word.
std::string quotable(std::string_view text);

// The number that text starts with, or zero. The same in every locale.
float parseNumber(std::string_view text);

}  // namespace fl::console
