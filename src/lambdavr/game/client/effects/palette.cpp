#include "lambdavr/game/client/effects/palette.h"

#include <algorithm>
#include <cstring>

namespace fl::effects {
namespace {

using goldsrc::Rgb8;

struct Ramp {
    int length;
    Rgb8 first;
    Rgb8 last;
};

constexpr Ramp kRamps[] = {
    {16, {0, 0, 0}, {235, 235, 235}},      {16, {15, 10, 5}, {145, 110, 35}},
    {16, {10, 10, 15}, {140, 140, 205}},   {16, {0, 0, 0}, {105, 105, 15}},
    {16, {5, 0, 0}, {125, 0, 0}},          {16, {20, 20, 0}, {175, 105, 35}},
    {8, {35, 20, 5}, {125, 60, 45}},       {8, {145, 65, 50}, {255, 245, 25}},
    {16, {10, 5, 0}, {225, 180, 150}},     {16, {170, 140, 165}, {15, 5, 5}},
    {16, {185, 115, 160}, {15, 5, 5}},     {16, {220, 195, 185}, {15, 10, 5}},
    {16, {110, 130, 125}, {5, 10, 5}},     {16, {255, 245, 25}, {10, 5, 0}},
    {16, {0, 0, 255}, {10, 10, 15}},       {8, {45, 0, 0}, {165, 40, 10}},
    {8, {185, 50, 15}, {245, 210, 140}},   {4, {165, 125, 60}, {230, 225, 85}},
    {3, {125, 190, 255}, {215, 255, 255}}, {5, {105, 0, 0}, {255, 0, 0}},
    {4, {255, 245, 145}, {255, 255, 255}},
};

}  // namespace

goldsrc::Palette loadPalette(const goldsrc::FileSystem& files) {
    goldsrc::Palette palette;
    if (const auto file = files.readIfPresent("gfx/palette.lmp"); file && file->size() >= sizeof palette) {
        std::memcpy(static_cast<void*>(palette.data()), file->data(), sizeof palette);
        return palette;
    }
    for (size_t index = 0; const Ramp& ramp : kRamps) {
        for (int step = 0; step < ramp.length; ++step) {
            const auto mixed = [&](int first, int last) {
                return static_cast<uint8_t>(first + (last - first) * step / (ramp.length - 1));
            };
            palette.at(index++) = {mixed(ramp.first.r, ramp.last.r), mixed(ramp.first.g, ramp.last.g),
                                   mixed(ramp.first.b, ramp.last.b)};
        }
    }
    return palette;
}

int nearestColour(const goldsrc::Palette& palette, Rgb8 colour) {
    const auto distance = [&](Rgb8 other) { return glm::distance(colourOf(other), colourOf(colour)); };
    return static_cast<int>(std::ranges::min_element(palette, {}, distance) - palette.begin());
}

}  // namespace fl::effects
