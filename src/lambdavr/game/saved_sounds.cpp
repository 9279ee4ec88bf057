#include "lambdavr/game/saved_sounds.h"

#include "core/serial/archive.h"

// Released saves depend on this layout.
namespace fl::serial {

void fields(auto& archive, scene::PlayingSound& playing) {
    scene::Sound& sound = playing.sound;
    archive(sound.name, sound.entity, sound.channel, sound.origin, sound.volume, sound.attenuation,
            sound.pitch, playing.seconds);
}

void fields(auto& archive, scene::SoundState& state) {
    archive(state.sounds, state.music.file, state.music.looping, state.music.seconds, state.roomType);
}

}  // namespace fl::serial

namespace fl::game {
namespace {

constexpr const char* kSection = "sounds";

}  // namespace

void addSounds(saves::Sections& sections, const scene::SoundState& state) {
    sections[kSection] = serial::encode(state);
}

scene::SoundState soundsIn(const saves::Sections& sections) {
    const auto found = sections.find(kSection);
    return found == sections.end() ? scene::SoundState{} : serial::decode<scene::SoundState>(found->second);
}

}  // namespace fl::game
