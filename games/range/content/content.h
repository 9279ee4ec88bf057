// All that the game shows and plays besides its maps. It is computed, so the repository holds no such files.
#pragma once

#include "goldsrc/formats/sprite.h"
#include "goldsrc/formats/wad.h"

namespace fl::range {

struct NamedFile {
    std::string stem;
    Bytes contents;
};

std::vector<goldsrc::NamedImage> paintTextures();
std::vector<goldsrc::NamedImage> paintDecals();
std::vector<NamedFile> paintSprites();
std::vector<NamedFile> buildModels();
std::vector<NamedFile> buildRobots();
Bytes buildPlayer();
std::vector<NamedFile> synthesiseSounds();

// Writes `stem` + ".spr" and ".dat".
void writeLetters(const Path& stem);

// Writes the guide's lines under guide/, and captions.txt.
void writeGuide(const Path& soundFolder);

// Writes `stem` + "rt.tga" and the five other sides.
void writeSky(const Path& stem);

}  // namespace fl::range
