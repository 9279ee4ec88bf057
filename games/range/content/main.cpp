// Writes the game's textures, models, sounds and sky into its data folder. The build runs it.
#include "content.h"
#include "core/base/log.h"

int main(int argumentCount, char** arguments) {
    using namespace fl;
    if (argumentCount != 2) {
        logError("usage: range_painter FOLDER");
        return 2;
    }
    try {
        const Path folder = arguments[1];
        const auto writeAll = [&](const char* kind, const char* extension,
                                  const std::vector<range::NamedFile>& files) {
            for (const auto& [stem, contents] : files)
                writeFile(folder / kind / (stem + extension), contents);
        };
        writeAll("models", ".mdl", range::buildModels());
        writeAll("models", ".mdl", range::buildRobots());
        writeAll("sprites", ".spr", range::paintSprites());
        writeAll("sound", ".wav", range::synthesiseSounds());
        range::writeGuide(folder / "sound");
        range::writeLetters(folder / "sprites/letters");
        range::writeSky(folder / "gfx/env/range");
        writeFile(folder / "decals.wad", goldsrc::writeWad(range::paintDecals()));
        // Last, because the build takes it as the sign that all is done.
        writeFile(folder / "range.wad", goldsrc::writeWad(range::paintTextures()));
        return 0;
    } catch (const std::exception& error) {
        logError("{}", error.what());
        return 1;
    }
}
