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
    std::string windowsLibrary;  // The server's: "dlls/hl.dll".
    std::string linuxLibrary;    // "dlls/hl.so".
    std::string serverLibrary;   // Its rebuild for this CPU: "dlls/hl_amd64.so".
    std::string clientLibrary;   // "cl_dlls/client_amd64.so".
    int edicts = 0;              // How many entities it asks for, or 0.
};

// "dlls\hl.dll" and "dlls/hl_i386.so" both become "dlls/hl_<cpu>.so".
std::string libraryForThisCpu(std::string_view name);

GameInfo parseGameInfo(std::string_view folder, std::string_view liblist);

}  // namespace fl::goldsrc
