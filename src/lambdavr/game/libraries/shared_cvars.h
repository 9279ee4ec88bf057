// The console's variables as one library sees them. It keeps pointers to ours, and registers structures of
// its own; both kinds are kept up to date for as long as this lives.
#pragma once

#include "core/console/cvars.h"
#include "goldsrc/abi/cvar.h"
#include "lambdavr/game/libraries/shared_memory.h"

namespace fl::libraries::inline FL_WIDTH {

class SharedCvars {
public:
    explicit SharedCvars(console::Cvars& cvars) : cvars_(cvars) {}
    SharedCvars(const SharedCvars&) = delete;
    SharedCvars& operator=(const SharedCvars&) = delete;
    ~SharedCvars() { cvars_.unfollow(this); }

    console::Cvars& all() { return cvars_; }

    // If the name is known already, that value wins.
    void adopt(abi::Cvar& theirs);

    // Null if there is none.
    abi::Cvar* find(std::string_view name);

private:
    struct Entry {
        abi::Cvar own{};
        SharedVector<char> text;
        std::vector<abi::Cvar*> adopted;
    };

    Entry* entryOf(std::string_view name);

    console::Cvars& cvars_;
    SharedMap<std::string, Entry> entries_;  // By lower-case name.
};

}  // namespace fl::libraries::inline FL_WIDTH
