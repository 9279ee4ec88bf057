// A sky box: blue with a few clouds.
#include <algorithm>

#include "content.h"
#include "core/base/text.h"
#include "goldsrc/files/file_view.h"
#include "paint.h"

namespace fl::range {
namespace {

constexpr uint16_t kSide = 256;

struct Side {
    const char* suffix;
    Vec3 forward;
    Vec3 up;
};

Vec3 skyColour(Vec3 direction) {
    const float height = std::max(direction.z, 0.0f);
    const Vec3 clear = glm::mix(Vec3(206, 222, 236), Vec3(70, 128, 210), std::sqrt(height));
    const Vec2 overhead = Vec2(direction) / (height + 0.2f) * 0.25f;
    float density = 0;
    for (int cells = 8; cells <= 128; cells *= 2)
        density += noise(overhead, IVec2(cells)) * 8 / static_cast<float>(cells);
    return glm::mix(clear, Vec3(248),
                    glm::smoothstep(0.0f, 0.9f, density) * glm::smoothstep(0.0f, 0.3f, height));
}

// Uncompressed, blue first, from the bottom row up.
Bytes targaOf(const Side& side) {
    goldsrc::FileBuilder file;
    file.append(std::array<uint16_t, 9>{0, 2, 0, 0, 0, 0, kSide, kSide, 24});
    const Vec3 right = glm::cross(side.forward, side.up);
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            const Vec2 at = (Vec2(x, y) + 0.5f) * (2.0f / kSide) - 1.0f;
            const Vec3 colour = skyColour(glm::normalize(side.forward + right * at.x + side.up * at.y));
            file.append(glm::vec<3, uint8_t>(colour.b, colour.g, colour.r));
        }
    }
    return file.finish();
}

}  // namespace

void writeSky(const Path& stem) {
    const Side sides[] = {
        {"rt", {1, 0, 0}, {0, 0, 1}},  {"lf", {-1, 0, 0}, {0, 0, 1}}, {"bk", {0, 1, 0}, {0, 0, 1}},
        {"ft", {0, -1, 0}, {0, 0, 1}}, {"up", {0, 0, 1}, {-1, 0, 0}}, {"dn", {0, 0, -1}, {1, 0, 0}},
    };
    for (const Side& side : sides)
        writeFile(fl::format("{}{}.tga", stem.string(), side.suffix), targaOf(side));
}

}  // namespace fl::range
