// settings.cfg: the archived console variables that differ from their defaults. One file serves all games,
// so it also keeps those that the running game does not have.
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

    // Writes the file if one of those has changed. A failure leaves the old file, and the next call tries
    // again. Its cause is logged and returned only the first time.
    std::optional<std::string> keep(const console::Cvars& cvars);

private:
    bool takeChanges(const console::Cvars& cvars);

    Path file_;
    std::map<std::string, std::string> values_;  // Both by lower-case name.
    std::map<std::string, std::string> defaults_;
    bool unwritten_ = false;
};

}  // namespace fl::frontend
