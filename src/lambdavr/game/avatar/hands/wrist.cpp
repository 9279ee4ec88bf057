#include "lambdavr/game/avatar/hands/wrist.h"

#include <algorithm>

#include "core/base/text.h"

namespace fl::hands {
namespace {

constexpr float kTextHeight = 26;

void drawCase(Sign& sign, float innerWidth) {
    const Vec2 size(innerWidth + 18, kTextHeight + 12);
    sign.plate(size, 12, {0.3f, 0.31f, 0.34f, 1});
    sign.plate(size - 5.0f, 10, {0.02f, 0.022f, 0.028f, 1});
}

// Level, and facing the head.
void hang(Sign& sign, Vec3 centre, Vec3 head, std::vector<scene::Quad>& quads) {
    constexpr float kUnitsPerPixel = 0.025f;
    const Vec3 level = glm::cross(centre - head, Vec3(0, 0, 1));
    if (glm::length(level) < 0.01f) return;
    const Vec3 right = glm::normalize(level) * kUnitsPerPixel;
    sign.layOn(quads, centre, right, glm::cross(glm::normalize(centre - head), right));
}

}  // namespace

void drawWrist(Sign sign, const Inventory& inventory, const client::Fist& fist, Vec3 head,
               std::vector<scene::Quad>& quads) {
    constexpr Vec3 kWrist(-3.8f, -0.5f, 0);
    constexpr float kClearUnits = 2.8f;  // Of the cuff.
    constexpr int kLowHealth = 25;
    constexpr Vec4 kSteel(0.5f, 0.75f, 1, 1);

    drawCase(sign, 124);
    const Vec4 healthTint = inventory.health() <= kLowHealth ? kAlarm : kAmber;
    sign.box({-53, 0}, {15, 5}, healthTint);
    sign.box({-53, 0}, {5, 15}, healthTint);
    sign.text(fl::format("{}", inventory.health()), {-20, 0}, {46, kTextHeight}, healthTint);
    sign.fill({{{11, -7}, {23, -7}, {23, 2}, {11, 2}}}, kSteel);
    sign.fill({{{11, 2}, {23, 2}, {17, 8}, {17, 8}}}, kSteel);
    sign.text(fl::format("{}", inventory.armour()), {44, 0}, {38, kTextHeight}, kSteel);

    // It slides round the wrist to the head's side.
    const Vec3 wrist = fist.toMap(kWrist);
    const Vec3 forearm = fist.pose.orientation * Vec3(1, 0, 0);
    const Vec3 outward = glm::cross(glm::cross(forearm, head - wrist), forearm);
    if (glm::length(outward) > 0.01f) hang(sign, wrist + glm::normalize(outward) * kClearUnits, head, quads);
}

void drawAmmunition(Sign sign, const Inventory& inventory, const client::Fist& fist, Vec3 head,
                    std::vector<scene::Quad>& quads) {
    constexpr Vec3 kPlace(-1.5f, 3.6f, 1.2f);  // On the side of the other hand, and under the sights.
    const std::vector<CarriedWeapon> weapons = inventory.weapons();
    const auto weapon = std::ranges::find(weapons, true, &CarriedWeapon::inHand);
    const std::string text = weapon != weapons.end() ? weapon->ammunition() : "";
    if (text.empty()) return;

    const float width = 12 * static_cast<float>(text.size()) + 6;
    const bool isSpent = weapon->loaded.value_or(weapon->spare.value_or(1)) == 0;
    drawCase(sign, width);
    sign.text(text, {}, {width, kTextHeight}, isSpent ? kAlarm : kChalk);
    hang(sign, fist.toMap(kPlace), head, quads);
}

}  // namespace fl::hands
