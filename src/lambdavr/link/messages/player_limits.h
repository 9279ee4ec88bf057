// What both processes, and both ends of a connection, hold a game with several players to.
#pragma once

#include <cstddef>

namespace fl::link {

constexpr int kMaxPlayers = 16;
constexpr int kMaxCoopPlayers = 8;
constexpr size_t kMaxPlayerNameBytes = 31;  // What the libraries' buffers hold.

}  // namespace fl::link
