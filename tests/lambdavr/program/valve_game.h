// range in Half-Life's place, with the test maps, so that mods and packs can be played with no outside
// content.
#pragma once

#include "core/base/text.h"
#include "goldsrc/files/game_info.h"
#include "support/archives.h"
#include "support/places.h"

namespace fl::test {

struct ValveGame {
    ValveGame() {
        create_directories(data);
        copy(buildFolder() / "share/framelight/range", data / "valve",
             std::filesystem::copy_options::recursive);
        rename(data / "valve" / goldsrc::libraryForThisCpu("dlls/range"),
               data / "valve" / goldsrc::libraryForThisCpu("dlls/hl"));
        put("valve/liblist.gam", liblistOf("Half-Life", "range"));
        for (const char* name : {"line_west", "line_east"})
            put(fl::format("valve/maps/{}.bsp", name), map(name));
    }

    static std::string map(std::string_view name) {
        return contentsOf(sourceFolder() / fl::format("tests/lambdavr/game/server/maps/{}.bsp", name));
    }

    static std::string liblistOf(std::string_view title, std::string_view firstMap) {
        return fl::format("game \"{}\"\nstartmap {}\n", title, firstMap);
    }

    void put(const std::string& name, std::string_view contents) const {
        writeFile(data / name, asBytes(contents));
    }

    Path data = outputFolder() / "steamapps/common/Half-Life";
};

}  // namespace fl::test
