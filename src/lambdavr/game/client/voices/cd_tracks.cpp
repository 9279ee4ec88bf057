#include "lambdavr/game/client/voices/cd_tracks.h"

#include <array>
#include <utility>

#include "core/base/text.h"

namespace fl::audio {

std::string fileOfTrack(int track) {
    constexpr int kFirstTrack = 2;  // The first held the game's data.
    constexpr std::array kNames{"Half-Life01", "Prospero01",  "Half-Life12", "Half-Life07", "Half-Life10",
                                "Suspense01",  "Suspense03",  "Half-Life09", "Half-Life02", "Half-Life13",
                                "Half-Life04", "Half-Life15", "Half-Life14", "Half-Life16", "Suspense02",
                                "Half-Life03", "Half-Life08", "Prospero02",  "Half-Life05", "Prospero04",
                                "Half-Life11", "Half-Life06", "Prospero03",  "Half-Life17", "Prospero05",
                                "Suspense05",  "Suspense07"};
    if (track < kFirstTrack || std::cmp_greater_equal(track - kFirstTrack, kNames.size())) return {};
    return fl::format("media/{}.mp3", kNames[track - kFirstTrack]);
}

}  // namespace fl::audio
