#include "lambdavr/game/libraries/shared_cvars.h"

#include "core/base/text.h"
#include "goldsrc/abi/slots.h"

namespace fl::libraries::inline FL_WIDTH {

SharedCvars::Entry* SharedCvars::entryOf(std::string_view name) {
    std::string key = toLower(name);
    if (const auto found = entries_.find(key); found != entries_.end()) return &found->second;
    if (!cvars_.find(name)) return nullptr;

    Entry& entry = entries_[std::move(key)];
    cvars_.follow(name, this, [&entry](const console::Cvar& now) {
        entry.text.assign(now.text, now.text + std::strlen(now.text) + 1);
        entry.own = {now.name, entry.text.data(), now.flags, now.value};
        for (abi::Cvar* theirs : entry.adopted) {
            theirs->text = entry.own.text;
            theirs->value = entry.own.value;
        }
    });
    return &entry;
}

void SharedCvars::adopt(abi::Cvar& theirs) {
    const std::string_view name = abi::textOf(theirs.name);
    cvars_.define(name, abi::textOf(theirs.text), theirs.flags);
    Entry& entry = *entryOf(name);
    entry.adopted.push_back(&theirs);
    theirs.text = entry.own.text;
    theirs.value = entry.own.value;
}

abi::Cvar* SharedCvars::find(std::string_view name) {
    Entry* entry = entryOf(name);
    return entry ? &entry->own : nullptr;
}

}  // namespace fl::libraries::inline FL_WIDTH
