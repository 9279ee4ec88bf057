// Console variables. Names ignore case. Each is a Cvar that never moves, because the game libraries
// read them through pointers, and so may the engine.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/console/cvar.h"

namespace fl::console {

class Cvars {
public:
    // Defining a name again returns the same variable, with the value that it has by then.
    Cvar& define(std::string_view name, std::string_view defaultText, int flags = 0);

    // Takes a library's own structure, and keeps it up to date until `release`. If the name is known
    // already, that value wins.
    void adopt(Cvar& variable);
    void release(const Cvar& variable);

    // Null if there is none.
    Cvar* find(std::string_view name);

    // Zero and empty if there is none.
    float value(std::string_view name) const;
    const char* text(std::string_view name) const;

    // For a setting, which a player may have set to anything.
    float within(std::string_view name, float least, float most) const;

    // False if there is none, or it is locked. Maps can set variables, and settings are saved as commands, so
    // quotes and control characters are dropped.
    bool set(std::string_view name, std::string_view text);
    bool set(std::string_view name, float value);

    // From now on only `setLocked` changes it. A game may read the player's settings, and no more.
    void lock(std::string_view name);
    void setLocked(std::string_view name, std::string_view text);

    // Changes whenever a variable is defined or set.
    uint64_t revision() const { return revision_; }

    // By name.
    std::vector<const Cvar*> all() const;

private:
    struct Entry {
        std::string name;
        std::string text;
        Cvar own;
        std::vector<Cvar*> adopted;
        bool locked = false;

        void assign(std::string_view newText);
    };

    std::map<std::string, Entry> entries_;  // By lower-case name.
    uint64_t revision_ = 0;
};

}  // namespace fl::console
