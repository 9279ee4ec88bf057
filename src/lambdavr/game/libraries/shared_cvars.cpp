#include "lambdavr/game/libraries/shared_cvars.h"

#include "core/base/text.h"
#include "goldsrc/abi/slots.h"

namespace fl::libraries::inline FL_WIDTH {
namespace {

// Those of GoldSrc's own that mean nothing here. Libraries read them through pointers that they do not check.
constexpr std::pair<std::string_view, const char*> kUnusedVariables[] = {
    {"m_rawinput", "0"},       {"brightness", "1"},     {"gamma", "2.5"},     {"texgamma", "2"},
    {"lightgamma", "2.5"},     {"gl_overbright", "0"},  {"gl_fog", "1"},      {"gl_wireframe", "0"},
    {"r_shadows", "0"},        {"r_fullbright", "0"},   {"r_dynamic", "1"},   {"r_speeds", "0"},
    {"r_wateralpha", "1"},     {"viewsize", "120"},     {"fps_max", "100"},   {"net_graph", "0"},
    {"cl_showfps", "0"},       {"cl_updaterate", "60"}, {"ex_interp", "0.1"}, {"con_color", "255 180 30"},
    {"hostname", "Half-Life"}, {"sv_lan", "1"}};

}  // namespace

SharedCvars::Entry* SharedCvars::entryOf(std::string_view name) {
    std::string key = toLower(name);
    if (const auto found = entries_.find(key); found != entries_.end()) return &found->second;
    for (const auto& [unused, text] : kUnusedVariables)
        if (key == unused) cvars_.define(key, text);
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
