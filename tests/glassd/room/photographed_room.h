// What a camera sees in a photographed room, with the panels and overlays that are in its way.
#pragma once

#include <random>

#include "glassd/room/sighting.h"

namespace fl::test {

struct FlatOverlay {
    room::Mask place;
    Rgba8 colour;  // With lines of pale text on it.
};

// The photograph lies on a sphere of 3 m around (0, 1.1, 0), which is not where glassd takes the room to be.
class PhotographedRoom {
public:
    explicit PhotographedRoom(const std::string& name, float turnDegrees = 0);

    Image view(const Pose& eye, IVec2 size);

    Vec3 light{1};        // Linear, with the exposure.
    int noiseLevels = 0;  // The most either way.
    std::vector<FlatOverlay> overlays;
    std::optional<Rgba8> flat;  // In place of the room.

private:
    Vec3 colourToward(Vec3 direction) const;

    Image photograph_;
    float turn_;
    std::minstd_rand random_{1};
};

// In any of red, green and blue.
struct LevelsApart {
    double mean = 0;
    int most = 0;
};
LevelsApart levelsApart(const Image& a, const Image& b);

}  // namespace fl::test
