#include "lambdavr/game/client/name_tags.h"

#include <algorithm>

#include "core/base/text.h"
#include "goldsrc/files/encoding.h"
#include "lambdavr/game/client/hud/legibility.h"
#include "lambdavr/game/client/hud/scoreboard.h"

namespace fl::client::inline FL_WIDTH {

void drawNameTag(const protocol::Member& member, Vec3 head, const View& view, effects::Solids& solids,
                 hud::Canvas& canvas, std::vector<scene::Quad>& quads) {
    constexpr float kAboveEyesUnits = 13;
    constexpr float kRadiansPerPixel = 0.0009f;  // A line is 1.65 degrees high.
    constexpr int kWidestPixels = 300;
    constexpr float kMarginPixels = 12;
    const Vec3 eye = view.head.position;
    const Vec3 way = head + Vec3(0, 0, kAboveEyesUnits) - eye;
    const float distance = glm::length(way);

    // One who is at arm's length needs none, and one who is straight above could not have it level.
    const float nearness = glm::smoothstep(32.0f, 64.0f, glm::length(Vec2(way)));
    if (!(nearness > 0)) return;
    const auto clearShare = [&](Vec3 towards) {
        return solids.trace(eye, eye + towards, abi::move_trace::kIgnoreStudio).sweep.fraction;
    };
    const bool isHidden = clearShare(head - eye) < 1;
    const float opacity = nearness * (isHidden ? 0.6f : 0.9f);

    std::u32string text = hud::fitted(member.name, canvas.font(), kWidestPixels);
    if (isHidden) text += goldsrc::lettersOf(fl::format("  {:.0f} m", distance / view.unitsPerMetre));
    const Vec2 half = Vec2(canvas.font().widthOf(text), canvas.font().lineHeight()) / 2.0f;
    canvas.begin(true);
    canvas.drawPlate({-half.x, 8 - 2 * half.y}, {half.x, -8}, kMarginPixels, hud::kPlate * (opacity * 0.8f));
    canvas.drawText(text, {-half.x, -2 * half.y},
                    (member.alive ? Vec4(0.7f, 1, 0.75f, 1) : Vec4(1, 0.5f, 0.44f, 1)) * opacity);

    const Vec3 right = glm::normalize(glm::cross(way, Vec3(0, 0, 1))) * (distance * kRadiansPerPixel);
    const Vec3 down = glm::cross(way / distance, right);
    float share = 1;
    for (const Vec2& corner : {Vec2(-1, 0), Vec2(1, 0), Vec2(-1, -2), Vec2(1, -2)}) {
        const Vec2 pixel = corner * (half + kMarginPixels);
        share = std::min(share, clearShare(way + right * pixel.x + down * pixel.y));
    }
    if (share < 1) share *= 0.9f;
    for (scene::Quad quad : canvas.quads()) {
        for (scene::Corner& corner : quad.corners)
            corner.position = eye + (way + right * corner.position.x + down * corner.position.y) * share;
        quads.push_back(quad);
    }
}

}  // namespace fl::client::inline FL_WIDTH
