#include "lambdavr/game/avatar/hands/wrist.h"

#include "core/base/text.h"

namespace fl::hands {

void drawWrist(Sign sign, const Inventory& inventory, const client::Fist& fist, Vec3 head,
               std::vector<scene::Quad>& quads) {
    constexpr Vec3 kPlace(-3.8f, -2.3f, 0);
    constexpr float kUnitsPerPixel = 0.034f;
    constexpr int kLowHealth = 25;
    constexpr Vec4 kSteel(0.5f, 0.75f, 1, 1);

    // The text runs towards the left hand's fingers, or away from the right's. The thumb is below it.
    const Vec3 centre = fist.toMap(kPlace);
    const Vec3 right = fist.pose.orientation * Vec3(fist.holder == scene::Holder::LeftHand ? 1 : -1, 0, 0);
    const Vec3 down = fist.pose.orientation * Vec3(0, 0, 1);
    if (glm::dot(glm::cross(down, right), head - centre) <= 0) return;

    sign.box({}, {124, 84}, {0.3f, 0.31f, 0.34f, 1});
    sign.box({}, {118, 78}, {0.02f, 0.022f, 0.028f, 1});
    sign.box({0, 4}, {106, 1}, {0.3f, 0.31f, 0.34f, 1});

    const Vec4 healthTint = inventory.health() <= kLowHealth ? kAlarm : kAmber;
    sign.box({-48, -17}, {13, 4}, healthTint);
    sign.box({-48, -17}, {4, 13}, healthTint);
    sign.text(fl::format("{}", inventory.health()), {-19, -17}, {42, 28}, healthTint);
    sign.fill({{{7, -23}, {17, -23}, {17, -15}, {7, -15}}}, kSteel);
    sign.fill({{{7, -15}, {17, -15}, {12, -10}, {12, -10}}}, kSteel);
    sign.text(fl::format("{}", inventory.armour()), {37, -17}, {36, 24}, kSteel);

    for (const CarriedWeapon& weapon : inventory.weapons()) {
        if (!weapon.inHand) continue;
        const std::string ammunition = weapon.ammunition();
        sign.text(ammunition.empty() ? weapon.title() : ammunition, {0, 22}, {106, 26},
                  weapon.isEmpty() ? kAlarm : kChalk);
    }
    sign.layOn(quads, centre, right * kUnitsPerPixel, down * kUnitsPerPixel);
}

}  // namespace fl::hands
