// Which libraries a game runs on, and what the player is told about that. No library is loaded or parsed
// here: beyond its first headers it is only searched for words.
#pragma once

#include "goldsrc/files/file_system.h"

namespace fl::goldsrc {

struct LibraryChoice {
    std::optional<Path> path;
    std::string
        shortfall;  // What will be missing and why, if it is not the library that the game was made for.
};

// Throws, with the cause and the cure, rather than give no path.
LibraryChoice chooseServerLibrary(const FileSystem& files);

LibraryChoice chooseClientLibrary(const FileSystem& files);

// The texts have the form "cause: cure" or "cause: consequence".
struct Verdict {
    std::optional<Path> server;
    std::optional<Path> client;
    std::string obstacle;  // Empty if the game can be played.
    std::vector<std::string> shortfalls;
};

Verdict verdictOn(const FileSystem& files);

}  // namespace fl::goldsrc
