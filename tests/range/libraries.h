// The built-in game with its libraries built for i386.
#pragma once

#include "goldsrc/files/game_info.h"
#include "support/places.h"

namespace fl::range {

inline Path i386Folder() {
    return test::buildFolder() / "tests/range/i386";
}

// A data folder whose libraries have these endings, "so" or "dll". An empty one leaves this CPU's.
inline Path rangeWith(const std::string& server, const std::string& client) {
    const Path data = test::outputFolder() / ("data-" + server + "-" + client);
    create_directories(data);
    copy(test::buildFolder() / "share/framelight/range", data / "range",
         std::filesystem::copy_options::recursive);
    const auto replace = [&](const std::string& name, const std::string& side, const std::string& ending) {
        if (ending.empty()) return;
        remove(data / "range" / goldsrc::libraryForThisCpu(name));
        copy(i386Folder() / (side + "." + ending), data / "range" / (name + "." + ending));
    };
    replace("dlls/range", "server", server);
    replace("cl_dlls/client", "client", client);
    return data;
}

}  // namespace fl::range

#define FL_SKIP_WITHOUT_I386_RANGE()                       \
    if (!exists(::fl::range::i386Folder() / "client.dll")) \
    GTEST_SKIP() << "needs the compilers for i386: run scripts/setup --tests"
