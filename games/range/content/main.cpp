// Writes the game's textures, models and sky into its data folder. The build runs it.
#include "base/log.h"
#include "content.h"

int main(int argumentCount, char** arguments) {
    using namespace fl;
    if (argumentCount != 2) {
        logError("usage: range_painter FOLDER");
        return 2;
    }
    try {
        const Path folder = arguments[1];
        writeFile(folder / "models/robot_arm.mdl", range::buildRobotArm());
        writeFile(folder / "sprites/glow.spr", goldsrc::writeSprite(range::paintGlow()));
        range::writeSky(folder / "gfx/env/range");
        writeFile(folder / "decals.wad", goldsrc::writeWad({}));  // Engines expect it of every game.
        // Last, because the build takes it as the sign that all is done.
        writeFile(folder / "range.wad", goldsrc::writeWad(range::paintTextures()));
        return 0;
    } catch (const std::exception& error) {
        logError("{}", error.what());
        return 1;
    }
}
