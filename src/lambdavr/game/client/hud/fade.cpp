#include "lambdavr/game/client/hud/fade.h"

#include "lambdavr/game/client/effects/message_reader.h"

namespace fl::hud::inline FL_WIDTH {
namespace {

using abi::ScreenFade;

// A fade in holds first, and a fade out afterwards.
ScreenFade scheduled(ScreenFade fade, float time, float seconds, float holdSeconds) {
    const bool out = (fade.flags & ScreenFade::kOut) != 0;
    seconds = glm::max(seconds, 1e-3f);
    fade.speed = static_cast<float>(out ? -fade.opacity : fade.opacity) / seconds;
    fade.endTime = fade.totalEndTime = time + seconds + (out ? 0 : holdSeconds);
    fade.resetTime = time + holdSeconds + (out ? seconds : 0);
    return fade;
}

}  // namespace

ScreenFade readFade(std::span<const uint8_t> message, float time) {
    effects::MessageReader in(message);
    const Vec2 steps{in.word(), in.word()};
    const int flags = in.word();
    const Vec2 seconds = steps / ((flags & ScreenFade::kLong) != 0 ? 256.0f : 4096.0f);
    const ScreenFade fade{.colour = {in.byte(), in.byte(), in.byte()}, .opacity = in.byte(), .flags = flags};
    return scheduled(fade, time, seconds[0], seconds[1]);
}

ScreenFade openingFade(const abi::Title* gameTitle, float time) {
    constexpr float kUsualSeconds = 5;
    if (gameTitle == nullptr) return scheduled({.opacity = 255}, time, kUsualSeconds, kUsualSeconds);
    return scheduled({.opacity = 255}, time, gameTitle->fadeOutSeconds,
                     gameTitle->holdSeconds + gameTitle->fadeOutSeconds);
}

scene::Fade fadeAt(const ScreenFade& fade, float time, const scene::Picture& white) {
    const bool out = (fade.flags & ScreenFade::kOut) != 0;
    const bool stays = (fade.flags & ScreenFade::kStay) != 0;
    if (!stays && time > fade.resetTime && time > fade.endTime) return {};

    const float full = fade.opacity;
    const float level = stays && !out ? full : fade.speed * (fade.endTime - time) + (out ? full : 0);
    return {white, Vec3(fade.colour.r, fade.colour.g, fade.colour.b) / 255.0f,
            glm::clamp(level, 0.0f, full) / 255, (fade.flags & ScreenFade::kModulate) != 0};
}

}  // namespace fl::hud::inline FL_WIDTH
