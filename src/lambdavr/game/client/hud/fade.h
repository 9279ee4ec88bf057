// Screen fades. Their state is an abi::ScreenFade, which the client library can read and replace.
#pragma once

#include <span>

#include "goldsrc/abi/client_functions.h"
#include "lambdavr/link/scene/quads.h"

namespace fl::hud::inline FL_WIDTH {

// From the game's ScreenFade message.
abi::ScreenFade readFade(std::span<const uint8_t> message, float time);

// How a map that starts dark begins: black for as long as the game's title shows, which may be null.
abi::ScreenFade openingFade(const abi::Title* gameTitle, float time);

scene::Fade fadeAt(const abi::ScreenFade& fade, float time, const scene::Picture& white);

}  // namespace fl::hud::inline FL_WIDTH
