#include "lambdavr/link/saves/party.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/serial/archive.h"
#include "lambdavr/link/saves/library_data.h"

namespace fl::saves {

// Released saves depend on these layouts.

void fields(auto& archive, Kit& kit) {
    archive(kit.identity, kit.library, kit.entities);
}

void fields(auto& archive, Seating::Guest& guest) {
    archive(guest.identity, guest.slot, guest.carried);
}

void fields(auto& archive, Seating& seating) {
    archive(seating.slots, seating.guests);
}

namespace {

constexpr const char* kKits = "kits";
constexpr const char* kSeating = "seating";

template <typename Contents>
Contents read(const Sections& sections, const char* name) {
    const auto found = sections.find(name);
    return found == sections.end() ? Contents() : serial::decode<Contents>(found->second);
}

}  // namespace

void addKits(Sections& sections, const std::vector<Kit>& kits) {
    if (!kits.empty()) sections[kKits] = serial::encode(kits);
}

std::vector<Kit> kitsIn(const Sections& sections) {
    constexpr size_t kMaxEntities = 256;
    auto kits = read<std::vector<Kit>>(sections, kKits);
    if (kits.size() > kMaxKits) fail("it has over {} kits", kMaxKits);
    for (const Kit& kit : kits) {
        check(kit.library, kit.entities);
        if (kit.entities.size() <= abi::kPlayerIndex || kit.entities.size() > kMaxEntities)
            fail("a kit's entities are not valid");
    }
    return kits;
}

void setSeating(SavedLevel& level, const Seating& seating) {
    level.sections.erase(kSeating);
    if (seating.slots > 1) level.sections[kSeating] = serial::encode(seating);
}

Seating seatingOf(const SavedLevel& level) {
    auto seating = read<Seating>(level.sections, kSeating);
    const auto isOrdinary = [&](int index) {
        return index > seating.slots && index < std::ssize(level.entities);
    };
    const auto isValid = [&](const Seating::Guest& guest) {
        return guest.slot > abi::kPlayerIndex && guest.slot <= seating.slots &&
               std::ranges::all_of(guest.carried, isOrdinary);
    };
    if (seating.slots < 1 || seating.slots >= std::ssize(level.entities) ||
        !std::ranges::all_of(seating.guests, isValid))
        fail("its list of players is not valid: load an earlier save");
    return seating;
}

}  // namespace fl::saves
