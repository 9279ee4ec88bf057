#include "core/console/cvars.h"

#include "core/base/math.h"
#include "core/base/text.h"
#include "core/console/syntax.h"

namespace fl::console {

void Cvars::Entry::assign(std::string_view newText) {
    text = quotable(newText);
    own.text = text.c_str();
    own.value = parseNumber(text);
    for (Cvar* copy : adopted) {
        copy->text = own.text;
        copy->value = own.value;
    }
}

Cvar& Cvars::define(std::string_view name, std::string_view defaultText, int flags) {
    const auto [place, isNew] = entries_.try_emplace(toLower(name));
    Entry& entry = place->second;
    if (isNew) {
        entry.name = name;
        entry.own.name = entry.name.c_str();
        entry.assign(defaultText);
    }
    entry.own.flags |= flags;
    ++revision_;
    return entry.own;
}

void Cvars::adopt(Cvar& variable) {
    define(variable.name, variable.text ? variable.text : "", variable.flags);
    Entry& entry = entries_.at(toLower(variable.name));
    entry.adopted.push_back(&variable);
    variable.text = entry.own.text;
    variable.value = entry.own.value;
}

void Cvars::release(const Cvar& variable) {
    std::erase(entries_.at(toLower(variable.name)).adopted, &variable);
}

Cvar* Cvars::find(std::string_view name) {
    const auto found = entries_.find(toLower(name));
    return found == entries_.end() ? nullptr : &found->second.own;
}

float Cvars::value(std::string_view name) const {
    const auto found = entries_.find(toLower(name));
    return found == entries_.end() ? 0 : found->second.own.value;
}

float Cvars::within(std::string_view name, float least, float most) const {
    return confine(value(name), least, most);
}

const char* Cvars::text(std::string_view name) const {
    const auto found = entries_.find(toLower(name));
    return found == entries_.end() ? "" : found->second.own.text;
}

bool Cvars::set(std::string_view name, std::string_view text) {
    const auto found = entries_.find(toLower(name));
    if (found == entries_.end() || found->second.locked) return false;
    setLocked(name, text);
    return true;
}

void Cvars::lock(std::string_view name) {
    entries_.at(toLower(name)).locked = true;
}

void Cvars::setLocked(std::string_view name, std::string_view text) {
    entries_.at(toLower(name)).assign(text);
    ++revision_;
}

bool Cvars::set(std::string_view name, float value) {
    return set(name, fl::format("{}", value));
}

std::vector<const Cvar*> Cvars::all() const {
    std::vector<const Cvar*> variables;
    variables.reserve(entries_.size());
    for (const auto& [key, entry] : entries_) variables.push_back(&entry.own);
    return variables;
}

}  // namespace fl::console
