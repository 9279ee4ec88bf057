// What the guide says in the works. Each line becomes a sound and its caption.
#include "content.h"
#include "core/base/text.h"
#include "speech.h"

namespace fl::range {
namespace {

struct Line {
    std::string_view name;
    std::string_view text;
    std::string_view phonemes;
};

constexpr Line kLines[] = {
    {"welcome", "Well done. Welcome to the works. Take the gun from the bench.",
     "w EH l d AH n . w EH l k ax m t uw dh ax w ER k s . t EY k dh ax g AH n f r ah m dh ax b EH n t sh ."},
    {"hands", "Good. Your hands can do more. Try what the signs say.",
     "g UH d . y ao r hh AE n d z k ae n d uw m AO r . t r AY w ah t dh ax s AY n z s EY ."},
    {"store", "Warning. The robots are out of control. Stop them.",
     "w AO r n ih ng . dh ax r OW b aa t s aa r AW t ax v k ax n t r OW l . s t AA p dh eh m ."},
    {"more", "Look out. Here come some more.", "l UH k AW t . hh IY r k ah m s ah m m AO r ."},
    {"dark", "The store is clear. The lights are out ahead, so switch on your torch.",
     "dh ax s t AO r ih z k l IY r . dh ax l AY t s aa r AW t ax hh EH d , s ow s w IH t sh aa n y ao r t AO "
     "r t sh ."},
    {"power", "The power is back. The way to the hall is open.",
     "dh ax p AW er ih z b AE k . dh ax w EY t uw dh ax hh AO l ih z OW p ax n ."},
    {"hall", "They know where you are. Keep moving, and use cover.",
     "dh ey n OW w eh r y uw AA r . k IY p m UW v ih ng , ae n d y uw z k AH v er ."},
    {"last", "One last wave.", "w AH n l AE s t w EY v ."},
    {"lift", "That was all of them. Take the lift to the roof.",
     "dh AE t w ah z AO l ax v dh eh m . t EY k dh ax l IH f t t uw dh ax r UW f ."},
    {"end", "Course complete. You are ready.", ", , , , k AO r s k ax m p l IY t . y uw aa r r EH d iy ."},
};

}  // namespace

void writeGuide(const Path& soundFolder) {
    std::string captions = "gd 255 214 150\n";
    for (const auto& [name, text, phonemes] : kLines) {
        const std::string file = fl::format("guide/{}.wav", name);
        writeFile(soundFolder / file, writeWave(speak(phonemes)));
        captions += fl::format("{} gd {}\n", file, text);
    }
    writeFile(soundFolder / "captions.txt", asBytes(captions));
}

}  // namespace fl::range
