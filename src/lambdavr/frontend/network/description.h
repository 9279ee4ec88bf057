// What a host says of its game.
#pragma once

#include <cstdint>
#include <string>

#include "lambdavr/link/messages/player_limits.h"

namespace fl::network {

constexpr size_t kMaxTitleBytes = 96;
constexpr size_t kMaxFolderBytes = 255;
constexpr size_t kMaxReasonBytes = 300;

// From the network, each string is printable UTF-8 of a bounded length. `folder` and `pack` are a stranger's
// words: look them up among what is installed, and make no path of them.
struct Description {
    std::string hostName;
    std::string folder;
    std::string pack;
    std::string title;
    bool deathmatch = false;
    int maxPlayers = link::kMaxCoopPlayers;  // With the host's own player, if it has one.
    bool hostPlays = true;                   // False for `lambdavr serve`.

    bool operator==(const Description&) const = default;
};

// The payload of UDP datagrams.
struct ByteCounts {
    uint64_t sent = 0;
    uint64_t received = 0;
};

}  // namespace fl::network
