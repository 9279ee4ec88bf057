// settings.cfg: the archived console variables that differ from their defaults. One file serves all games and
// all instances, and people edit it, so only the lines of what has changed here are ever rewritten.
#pragma once

#include <map>
#include <optional>

#include "core/base/files.h"
#include "core/console/cvars.h"

namespace fl::frontend {

class SettingsFile {
public:
    // A missing file means the defaults. Throws if it is there but cannot be read.
    explicit SettingsFile(Path file);

    // Sets the archived variables that have been defined since the last call.
    void applyTo(console::Cvars& cvars);

    // Logs, once, each line that has had no effect. Call it when the game's variables are all defined.
    void warnOfUnusedLines();

    // Writes the file if one of those has changed. A failure leaves the old file, and the next call tries
    // again. Its cause is logged and returned only the first time.
    std::optional<std::string> keep(const console::Cvars& cvars);

private:
    struct Setting {
        std::string defaultText;
        std::string kept;  // What it was when the file was last read or written.
    };

    void write(const std::map<std::string, std::string>& changes) const;

    Path file_;
    std::map<std::string, std::string> unused_;  // The file's values. Both are by lower-case name.
    std::map<std::string, Setting> settings_;
    std::vector<std::string> warnings_;
    bool failing_ = false;
};

}  // namespace fl::frontend
