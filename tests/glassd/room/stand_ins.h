// A room whose colour tells the direction, and what a camera in it would see.
#pragma once

#include "glassd/room/sighting.h"

namespace fl::test {

inline Rgba8 colourToward(Vec3 direction) {
    const Vec3 levels = glm::normalize(direction) * 100.0f + 128.0f;
    return {static_cast<uint8_t>(levels.x), static_cast<uint8_t>(levels.y), static_cast<uint8_t>(levels.z),
            255};
}

inline Pose turned(float yawDegrees, float pitchDegrees = 0) {
    return {glm::angleAxis(glm::radians(yawDegrees), Vec3(0, 1, 0)) *
                glm::angleAxis(glm::radians(pitchDegrees), Vec3(1, 0, 0)),
            Vec3(0, 1.1f, 0)};
}

// Written out from the feed's documented mapping, not through the code under test.
inline Vec3 rayThrough(const Pose& eye, Vec2 place) {
    return eye.orientation * Vec3((place.x - 0.4998f) / 0.5617f, (place.y - 0.4997f) / -0.9998f, -1);
}

inline room::Sighting sightingFrom(const Pose& eye, double seconds = 0) {
    room::Sighting sighting{.picture = Image(160, 90), .eye = eye, .seconds = seconds, .weight = 0.45f};
    for (int y = 0; y < 90; ++y) {
        for (int x = 0; x < 160; ++x)
            sighting.picture.at(x, y) = colourToward(rayThrough(eye, (Vec2(x, y) + 0.5f) / Vec2(160, 90)));
    }
    return sighting;
}

// Steam's window, 1.43 m ahead.
inline std::vector<room::Mask> windowMask() {
    return {{{-0.49f, 1.375f, -1.43f}, {0.98f, 0, 0}, {0, -0.55f, 0}}};
}

}  // namespace fl::test
