// Finds the hands and arms among a view model's bones. Some models name their bones and some do not, but a
// hand is still a bone that fingers grow from.
#pragma once

#include <bitset>

#include "goldsrc/world/skeleton.h"

namespace fl::hands {

using BoneSet = std::bitset<goldsrc::kMaxBones>;

constexpr size_t kFewestFingers = 3;
constexpr float kLongestHandUnits = 12;  // From the wrist. Some models are much larger than life.

// Whole words only: "handle" and "handgun" are no hands.
bool hasWord(std::string_view name, std::initializer_list<std::string_view> words);

struct Hand {
    int bone = 0;
    std::vector<BoneSet> fingers{};

    // By its names, or by having five fingers. Otherwise it may as well be a crossbow or a snark.
    bool certain = false;

    bool isCoveredBy(const BoneSet& bones) const;
};

// All that may be hands.
std::vector<Hand> handsOf(const goldsrc::StudioModel& model, const world::Bones& bones);

// The hands, their fingers, all that leads to them, and what is named like an arm.
BoneSet limbsOf(const goldsrc::StudioModel& model, const std::vector<Hand>& hands);

}  // namespace fl::hands
