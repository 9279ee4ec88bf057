// The configs that GoldSrc runs by itself. What they set lasts as long as this process.
#pragma once

#include "core/console/console.h"
#include "goldsrc/files/file_system.h"

namespace fl::game {

class Configs {
public:
    // Both must outlive it.
    Configs(const goldsrc::FileSystem& files, console::Console& console);

    // Only the first time. The player's settings must be locked by then.
    void runGames();

    // Those of the map before, and of this one, whose name is empty if there is none.
    void runMaps(const std::string& map);

private:
    bool runIfPresent(const std::string& file);

    const goldsrc::FileSystem& files_;
    console::Console& console_;
    bool started_ = false;
    std::string map_;
};

}  // namespace fl::game
