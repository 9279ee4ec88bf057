// What a game says about itself in liblist.gam.
#pragma once

#include <string>
#include <string_view>

namespace fl::goldsrc {

struct GameInfo {
    std::string folder;  // "valve", in lower case.
    std::string title;
    std::string startMap = "c0a0";
    std::string trainingMap = "t0a0";
    std::string fallbackFolder;
    std::string serverLibrary;  // For this CPU: "dlls/hl_amd64.so".
    std::string clientLibrary;  // "cl_dlls/client_amd64.so".
    int edicts = 0;             // How many entities it asks for, or 0.
};

GameInfo parseGameInfo(std::string_view folder, std::string_view liblist);

}  // namespace fl::goldsrc
