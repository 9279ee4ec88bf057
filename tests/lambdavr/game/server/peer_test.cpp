// The player's path through maps/movers.map, against the same library and input in Xash3D FWGS 0.21.
#include "half_life_rig.h"

namespace fl::test {
namespace {

namespace button = abi::button;

constexpr int kStepsInASecond = 100;

enum class Gait { Stand, Walk, Jump, DuckJump, Crawl, Circle };
using enum Gait;

struct Segment {
    const char* name;
    Vec3 start;
    float pitch;
    Gait gait;
    Vec3 afterEachSecond[3];  // As the other engine had it.
};

// clang-format off
constexpr Segment kSegments[] = {
    {"stairs", {-1400, -896, 37}, 0, Walk, {{-1161.2f, -896, 116}, {-841.2f, -896, 124.8f}, {-521.2f, -896, 36}}},
    {"ledge_jump", {-1400, -704, 37}, 0, Jump, {{-1316, -704, 36}, {-1316, -704, 36}, {-1316, -704, 36}}},
    {"duck_jump", {-1400, -704, 37}, 0, DuckJump, {{-1193.3f, -704, 92}, {-873.3f, -704, 83.9f}, {-656, -704, 36}}},
    {"low_roof", {-1400, -512, 37}, 0, Crawl, {{-1278, -512, 18}, {-1171.4f, -512, 18}, {-1038.7f, -512, 36}}},
    {"ramp", {-1400, -320, 37}, 0, Walk, {{-1161.2f, -320, 113.4f}, {-841.2f, -320, 36}, {-521.2f, -320, 36}}},
    {"ladder", {-1400, -128, 37}, -45, Walk, {{-1318, -128, 174.6f}, {-1279, -128, 228}, {-959.2f, -128, 225.8f}}},
    {"swim", {-1400, 200, 37}, -30, Walk, {{-1231.6f, 200, 122.8f}, {-1110.9f, 200, 228.1f}, {-904, 200, 204}}},
    {"circle", {0, 200, 37}, 0, Circle, {{164.3f, 374.2f, 36}, {-19.5f, 617, 36}, {-227.7f, 394.9f, 36}}},
    {"lift", {-576, 512, 53}, 0, Stand, {{-576, 512, 152}, {-576, 512, 172}, {-576, 512, 72}}},
    {"ram", {-576, -640, 37}, 0, Stand, {{-527.9f, -640, 36}, {-447.9f, -640, 36}, {-443.9f, -640, 36}}},
    {"swing", {-540, -400, 37}, 0, Stand, {{-603.2f, -343.3f, 36}, {-660.5f, -339, 36}, {-660.5f, -339, 36}}},
    {"plat", {-576, -128, 46}, 0, Stand, {{-576, -128, 144}, {-576, -128, 164}, {-576, -128, 164}}},
    {"screw", {-536, 160, 173}, 0, Stand, {{-547.7f, 131.7f, 112}, {-576, 120, 52}, {-576, 120, 52}}},
    {"ferry", {-192, -896, 62}, 0, Stand, {{-90.2f, -896, 123.6f}, {-64, -816.6f, 100.3f}, {-64, -768, 76}}},
    {"tram", {290, -880, 62}, 0, Stand, {{438.7f, -877.5f, 60}, {560.7f, -804.6f, 60}, {579.3f, -684.9f, 74.4f}}},
    {"turntable", {-64, -448, 53}, 0, Stand, {{-82.7f, -402.7f, 52}, {-128, -384, 52}, {-173.2f, -402.7f, 52}}},
    {"rocker", {380, -512, 53}, 0, Stand, {{379.7f, -504.8f, 52}, {374.9f, -481.7f, 52}, {362.7f, -458.4f, 52}}},
    {"conveyor", {960, -896, 45}, 0, Stand, {{1059, -896, 44}, {1159, -896, 44}, {1259, -896, 44}}},
    {"crate", {940, -656, 37}, 0, Walk, {{1122.3f, -656, 36}, {1348.1f, -656, 36}, {1487.9f, -656, 36}}},
    {"blower", {1024, -384, 37}, 0, Stand, {{1024, -242.6f, 36}, {1024, -242.6f, 36}, {1024, -242.6f, 36}}},
    {"tide", {960, -64, 37}, -20, Walk, {{1141.8f, -64, 92}, {1385.8f, -64, 157.6f}, {1520, -64, 36}}},
    {"button", {940, 256, 37}, 0, Walk, {{996, 256, 36}, {1010, 256, 36}, {1004.2f, 256, 36}}},
    {"shunt", {280, 640, 254}, 0, Stand, {{273, 623, 188}, {256, 616, 124}, {256, 616, 124}}},
};
// clang-format on

protocol::PlayerCommand commandAt(const Segment& segment, int step) {
    const Gait gait = segment.gait;
    protocol::PlayerCommand command = walking(gait == Circle ? static_cast<float>(step) : 0, segment.pitch);
    if (gait == Stand || step < 20) return {.viewAngles = command.viewAngles};

    const int phase = step % kStepsInASecond;
    if ((gait == Jump || gait == DuckJump) && phase >= 30 && phase < 35) command.buttons |= button::kJump;
    if ((gait == DuckJump && phase >= 35 && phase < 80) || (gait == Crawl && step < 220))
        command.buttons |= button::kDuck;
    return command;
}

TEST_F(HalfLife, ThePlayerGoesWhereThePeersDoes) {
    hertz = kStepsInASecond;
    server->loadMap("movers");
    console->run("god");
    play(0.98);
    for (const Segment& segment : kSegments) {
        server->placePlayer(segment.start);
        int step = 0;
        for (const Vec3& expected : segment.afterEachSecond) {
            for (int left = kStepsInASecond; left > 0; --left)
                server->runFrame(commandAt(segment, step++), 1 / hertz);
            EXPECT_LT(glm::distance(player().origin, expected), 0.2f) << segment.name << " at step " << step;
        }
    }
}

}  // namespace
}  // namespace fl::test
