// The text of speech, from the two kinds of caption file that players have. docs/developers/sound.md gives
// their formats.
#pragma once

#include <string>
#include <unordered_map>

#include "core/base/math.h"
#include "goldsrc/files/file_system.h"

namespace fl::audio {

constexpr size_t kMaxCaptions = 16384;
constexpr size_t kMaxCaptionBytes = 4096;

struct Caption {
    std::string text;
    std::string speaker{};  // "[Scientist]", or empty.
    Vec3 colour{1};
    float seconds = 0;  // How long to show it at least.
    float delaySeconds = 0;
};

// All text is UTF-8. A line that is not understood is passed over, and the first caption of a name stays.
// Adding throws past a limit, and keeps what came before.
class Captions {
public:
    // Field Intensity's.
    void addList(std::string_view text);

    // CaptionMod's. `languages` is the text of its language files, the preferred one first. `scheme` names
    // colours.
    void addDictionary(std::string_view csv, std::string_view languages, std::string_view scheme);

    // By a sentence's name, or a file under sound/. Null if there is none.
    const Caption* find(std::string_view name) const;

private:
    void add(std::string_view name, const Caption& caption);

    std::unordered_map<std::string, Caption> captions_;
};

bool hasCaptions(const goldsrc::FileSystem& files);

// Logs what it has to refuse.
Captions loadCaptions(const goldsrc::FileSystem& files);

}  // namespace fl::audio
