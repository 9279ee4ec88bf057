#include "lambdavr/game/protocol/wire/command_rows.h"

#include <algorithm>
#include <cstring>
#include <ranges>

#include "core/base/error.h"
#include "goldsrc/abi/constants.h"
#include "goldsrc/world/angles.h"

namespace fl::wire {
namespace {

using protocol::EntityHandle;
using protocol::NumberedCommand;

constexpr float kMoveSteps = 16;
constexpr float kCoarseSteps = 2048 / 360.0f;

enum Part : int32_t {
    kHaul = 1 << 0,
    kDash = 1 << 1,
    kDashDucks = 1 << 2,
    kDashKeepsRunning = 1 << 3,
    kPosture = 1 << 4,
    kAim = 1 << 5,
    kThrow = 1 << 6,
    kOtherHand = 1 << 7,
    kRightHanded = 1 << 8,
    kReach = 1 << 9,
};

struct Limbs {
    Vec3 head;
    Vec3 headAngles;  // Less the view's, which mostly are the same.
    Vec3 grip;
    Vec3 aimAngles;
    Vec3 otherHand;
    Vec3 otherAngles;
    Vec3 muzzle;  // In the frame of the aim.
};

// Those that change most often come first.
struct Fields {
    int32_t ms = 0;
    Vec2 viewAngles;
    Vec2 step;
    Vec3 move;
    Limbs limbs;
    Vec2 fineAngles;  // What rounding took from the aim, or without one from the view.
    int32_t viewMs = 0;
    int32_t buttons = 0;
    int32_t parts = 0;
    int32_t impulse = 0;
    Vec2 pace;
    Vec3 haul;
    Vec2 dash;
    Vec3 throwVelocity;
    std::array<EntityHandle, 2> collected;  // These lists end at an index of 0.
    std::array<EntityHandle, 8> inReach;
    std::array<char, 128> projectiles{};  // With spaces between them.
};

constexpr Layout<Fields> kLayout = [] {
    constexpr Column kPoint{8, 1};
    constexpr Column kAngle{kCoarseSteps, 2};
    Layout<Fields> layout;
    layout.set(FL_FIELD(Fields, ms), {.order = 1});
    layout.set(FL_FIELD(Fields, viewAngles), kAngle);
    layout.set(FL_FIELD(Fields, step), {kMoveSteps, 1});
    layout.set(FL_FIELD(Fields, move), {1, 2});
    layout.set(FL_FIELD(Fields, limbs), kPoint);
    layout.set(FL_FIELD(Fields, limbs.headAngles), kAngle);
    layout.set(FL_FIELD(Fields, limbs.aimAngles), kAngle);
    layout.set(FL_FIELD(Fields, limbs.otherAngles), kAngle);
    layout.set(FL_FIELD(Fields, fineAngles), {32 * kCoarseSteps, 4});
    layout.set(FL_FIELD(Fields, pace), {1, 3});
    layout.set(FL_FIELD(Fields, haul), {kMoveSteps, 2});
    layout.set(FL_FIELD(Fields, dash), {kMoveSteps, 10});
    layout.set(FL_FIELD(Fields, throwVelocity), {1, 8});
    return layout;
}();

Vec2 lostInRounding(Vec3 angles) {
    return Vec2(angles - glm::round(angles * kCoarseSteps) / kCoarseSteps);
}

void putHandles(const std::vector<EntityHandle>& handles, std::span<EntityHandle> into) {
    std::copy_n(handles.begin(), std::min(handles.size(), into.size()), into.begin());
}

std::vector<EntityHandle> handlesIn(std::span<const EntityHandle> listed) {
    const auto end = std::ranges::find_if(
        listed, [](EntityHandle one) { return one.index <= 0 || one.index >= abi::kMaxEntities; });
    return {listed.begin(), end};
}

void putAim(const protocol::Aim& aim, Fields& fields) {
    fields.parts |= kAim | (aim.throwVelocity ? kThrow : 0);
    fields.limbs.grip = aim.grip;
    fields.limbs.aimAngles = aim.angles;
    fields.limbs.muzzle = (aim.muzzle - aim.grip) * world::matrixOf(aim.angles);
    fields.fineAngles = lostInRounding(aim.angles);
    fields.throwVelocity = aim.throwVelocity.value_or(Vec3(0));
    std::string patterns;
    for (const std::string& pattern : aim.projectiles) patterns += pattern + ' ';
    patterns.copy(fields.projectiles.data(), fields.projectiles.size());
}

protocol::Aim aimIn(const Fields& fields) {
    const Limbs& limbs = fields.limbs;
    const Vec3 angles = limbs.aimAngles + Vec3(fields.fineAngles, 0);
    protocol::Aim aim{limbs.grip, limbs.grip + world::matrixOf(angles) * limbs.muzzle, angles, {}};
    std::string_view patterns(fields.projectiles.data(), fields.projectiles.size());
    for (size_t end = patterns.find(' '); end != std::string_view::npos; end = patterns.find(' ')) {
        aim.projectiles.emplace_back(patterns.substr(0, end));
        patterns.remove_prefix(end + 1);
    }
    if (fields.parts & kThrow) aim.throwVelocity = fields.throwVelocity;
    return aim;
}

void putPosture(const protocol::Posture& posture, Fields& fields) {
    fields.parts |= kPosture | (posture.weaponHand != 0 ? kRightHanded : 0) |
                    (posture.otherHand ? kOtherHand : 0) | (posture.inReach ? kReach : 0);
    fields.limbs.head = posture.head;
    fields.limbs.headAngles = posture.headAngles - Vec3(fields.viewAngles, 0);
    if (posture.aim) putAim(*posture.aim, fields);
    if (posture.inReach) putHandles(*posture.inReach, fields.inReach);
    if (!posture.otherHand) return;
    fields.limbs.otherHand = posture.otherHand->position;
    fields.limbs.otherAngles = world::viewAnglesOf(posture.otherHand->orientation);
}

protocol::Posture postureIn(const Fields& fields) {
    const Limbs& limbs = fields.limbs;
    protocol::Posture posture{.head = limbs.head,
                              .headAngles = limbs.headAngles + Vec3(fields.viewAngles, 0),
                              .weaponHand = (fields.parts & kRightHanded) != 0};
    if (fields.parts & kAim) posture.aim = aimIn(fields);
    if (fields.parts & kReach) posture.inReach = handlesIn(fields.inReach);
    if (fields.parts & kOtherHand)
        posture.otherHand = {world::orientationOf(limbs.otherAngles), limbs.otherHand};
    return posture;
}

}  // namespace

Columns commandColumns() {
    return kLayout.columns;
}

CommandRow rowOf(const NumberedCommand& command, Detail detail, const CommandRow& before) {
    const protocol::PlayerCommand& input = command.input;
    Fields fields{.ms = command.ms,
                  .viewAngles = Vec2(input.viewAngles),
                  .step = command.step,
                  .move = {input.forwardMove, input.rightMove, input.upMove},
                  .fineAngles = lostInRounding(input.viewAngles),
                  .viewMs = static_cast<int32_t>(command.viewMs),
                  .buttons = input.buttons,
                  .parts = command.haul ? kHaul : 0,
                  .impulse = input.impulse,
                  .pace = command.pace,
                  .haul = command.haul.value_or(Vec3(0))};
    if (const std::optional<protocol::Dash>& dash = command.dash) {
        fields.parts |= kDash | (dash->ducks ? kDashDucks : 0) | (dash->keepsRunning ? kDashKeepsRunning : 0);
        fields.dash = dash->way;
    }
    putHandles(command.collected, fields.collected);
    if (command.posture) putPosture(*command.posture, fields);

    if (detail != Detail::ToAimBy) fields.fineAngles = {};
    if (const Fields earlier = kLayout.unpack(before);
        detail == Detail::AsBefore && earlier.parts == fields.parts)
        fields.limbs = earlier.limbs;
    const auto row = kLayout.pack(fields);
    return {row.begin(), row.end()};
}

NumberedCommand commandOf(const CommandRow& row, uint32_t number) {
    constexpr float kFastestUnitsPerSecond = 2000;
    const Fields fields = kLayout.unpack(row);
    if (fields.ms < 1 || fields.ms > protocol::kLongestCommandMs)
        fail("a command in it lasts {} ms", fields.ms);

    const Vec2 view = fields.viewAngles + (fields.parts & kAim ? Vec2(0) : fields.fineAngles);
    const Vec3 move = glm::clamp(fields.move, -kFastestUnitsPerSecond, kFastestUnitsPerSecond);
    NumberedCommand command{.number = number,
                            .ms = fields.ms,
                            .viewMs = fields.viewMs,
                            .step = fields.step,
                            .pace = fields.pace,
                            .collected = handlesIn(fields.collected),
                            .input = {{std::clamp(view.x, -90.0f, 90.0f), world::angleBetween(0, view.y), 0},
                                      move.x,
                                      move.y,
                                      move.z,
                                      static_cast<uint16_t>(fields.buttons),
                                      static_cast<uint8_t>(fields.impulse)}};
    if (fields.parts & kHaul) command.haul = fields.haul;
    if (fields.parts & kDash)
        command.dash = {fields.dash, (fields.parts & kDashDucks) != 0,
                        (fields.parts & kDashKeepsRunning) != 0};
    if (fields.parts & kPosture) command.posture = postureIn(fields);
    return command;
}

CommandRow expectedAfter(CommandRow row) {
    int32_t& viewMs = row[offsetof(Fields, viewMs) / 4];
    viewMs = static_cast<int32_t>(int64_t{viewMs} + row[offsetof(Fields, ms) / 4]);
    return row;
}

Vec3 roundedMove(Vec3 offset) {
    return glm::round(offset * kMoveSteps) / kMoveSteps;
}

}  // namespace fl::wire
