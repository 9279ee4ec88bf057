// Decides which of the game's sounds, speech and music are playing.
//
// What is playing, and how far it has got, follows from the game's time alone. So mouths and saved games are
// the same with any sound device, or none.
#pragma once

#include <memory>
#include <span>

#include "core/console/console.h"
#include "goldsrc/files/file_system.h"
#include "lambdavr/game/protocol/snapshot.h"
#include "lambdavr/link/scene/soundscape.h"
#include "lambdavr/link/scene/subtitle.h"

namespace fl::audio {

class Audio {
public:
    // Both must outlive it. It adds its commands and variables to the console.
    Audio(const goldsrc::FileSystem& files, console::Console& console);
    ~Audio();

    // Call once for each snapshot, in order, with the sounds that the client asked for meanwhile. `head` is
    // in map units, with x right, y up and -z forward. A new level ends all sounds, but not the music.
    // The player's weapon sounds from `weapon`, or else in the head.
    Soundscape update(const protocol::Snapshot& snapshot, std::span<const scene::Sound> clientSounds,
                      const Pose& head, const std::optional<Vec3>& weapon = {});

    const scene::Mouths& mouths() const;

    // What is being said within earshot, oldest first, if the player wants subtitles.
    const std::vector<scene::Subtitle>& subtitles() const;

    scene::SoundState state() const;

    // Call after loading a level: the next update plays this in place of all else, the music included.
    // It tolerates any values. A new game passes an empty state.
    void restore(scene::SoundState state);

private:
    class Parts;

    std::unique_ptr<Parts> parts_;
};

}  // namespace fl::audio
