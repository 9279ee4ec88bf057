// Text for the client library to show: the entries of titles.txt, and what the server spells out.
#pragma once

#include <span>
#include <string>

#include "goldsrc/abi/client_functions.h"
#include "lambdavr/game/client/hud/alphabet.h"
#include "lambdavr/game/libraries/shared_memory.h"

namespace fl::hud::inline FL_WIDTH {

class Titles {
public:
    // Takes the text of titles.txt.
    explicit Titles(std::string_view text, std::string_view language = {});
    Titles(const Titles&) = delete;
    Titles& operator=(const Titles&) = delete;

    // Ignores case. Null if there is none. A title never moves.
    abi::Title* find(std::string_view name);

    // Takes a TextMessage temp entity, after its first byte. It replaces the title of its channel.
    // Null if it is cut short.
    const abi::Title* receive(std::span<const uint8_t> message);

    Alphabet alphabet;  // Of every title's text.

private:
    struct Entry {
        std::string name;
        libraries::SharedPtr<char> text;
        abi::Title title;
    };

    const abi::Title& store(std::string_view name, std::string_view text, const abi::Title& style);

    libraries::SharedMap<std::string, Entry> entries_;  // By lower-case name.
};

}  // namespace fl::hud::inline FL_WIDTH
