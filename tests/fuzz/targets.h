// Each of our parsers, followed by what the programs do with its result. Whatever the input, a target
// returns or throws fl::Error.
#pragma once

#include <string_view>
#include <vector>

#include "core/base/files.h"

namespace fl::fuzz {

using Samples = std::vector<Bytes>;

struct Target {
    std::string_view name;
    void (*run)(ByteSpan input);
    Samples (*samples)();  // Good inputs of our own making, to start from.
};

std::vector<Target> allTargets();

// False if the target refused the input.
bool accepts(const Target& target, ByteSpan input);

// The rest is for the files that define targets.
std::vector<Target> binaryTargets();
std::vector<Target> textTargets();
std::vector<Target> levelTargets();
std::vector<Target> libraryTargets();
std::vector<Target> messageTargets();
std::vector<Target> transportTargets();

// It is removed when the process ends.
const Path& scratchFolder();

Path builtInData();
Samples filesIn(const Path& folder, std::string_view extension);
Samples samplesOf(std::initializer_list<std::string_view> texts);

}  // namespace fl::fuzz
