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

void dropSoundsOfGuests(saves::Sections& sections, int slots) {
    if (slots == 1) return;
    scene::SoundState state = soundsIn(sections);
    std::erase_if(state.sounds, [&](const scene::PlayingSound& playing) {
        return playing.sound.entity > abi::kPlayerIndex && playing.sound.entity <= slots;
    });
    addSounds(sections, state);
}

void renumberSounds(saves::Sections& sections, const saves::RestoredSections& level) {
    scene::SoundState state = soundsIn(sections);
    for (scene::PlayingSound& playing : state.sounds)
        if (const int now = level.entityNow(playing.sound.entity); now > 0) playing.sound.entity = now;
    addSounds(sections, state);
}

}  // namespace fl::game
