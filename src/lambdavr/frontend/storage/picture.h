// The small picture by which a player knows a save.
#pragma once

#include "core/base/image.h"
#include "lambdavr/link/saves/sections.h"

namespace fl::saves {

constexpr int kPictureWidth = 192;
constexpr int kPictureHeight = 108;

// Keeps the middle of `view`, which can have any size but none.
void addPicture(Sections& sections, const Image& view);

std::optional<Image> pictureIn(const Sections& sections);

}  // namespace fl::saves
