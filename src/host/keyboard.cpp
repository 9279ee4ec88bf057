#include "host/keyboard.h"

#include <utility>

#include <SDL_events.h>

#include "host/synthetic_wearer.h"

namespace fl::host {
namespace {

using xr::Button;

// By place on the keyboard, so that the layout does not matter. wearer/control_help.cpp names them.
constexpr auto kKeys = std::to_array<std::pair<SDL_Scancode, Button>>({
    {SDL_SCANCODE_SPACE, Button::A},
    {SDL_SCANCODE_LCTRL, Button::B},
    {SDL_SCANCODE_E, Button::X},
    {SDL_SCANCODE_R, Button::Y},
    {SDL_SCANCODE_C, Button::LeftStickClick},
    {SDL_SCANCODE_F, Button::RightStickClick},
    {SDL_SCANCODE_Q, Button::View},
    {SDL_SCANCODE_ESCAPE, Button::Menu},
    {SDL_SCANCODE_RETURN, Button::A},
    {SDL_SCANCODE_UP, Button::DpadUp},
    {SDL_SCANCODE_DOWN, Button::DpadDown},
    {SDL_SCANCODE_LEFT, Button::DpadLeft},
    {SDL_SCANCODE_RIGHT, Button::DpadRight},
    {SDL_SCANCODE_PAGEUP, Button::LeftGrip},
    {SDL_SCANCODE_PAGEDOWN, Button::RightGrip},
});

constexpr auto kCommandKeys = std::to_array<std::pair<SDL_Scancode, std::string_view>>({
    {SDL_SCANCODE_F6, "savequick\n"},
    {SDL_SCANCODE_F7, "loadquick\n"},
});

constexpr auto kMouseButtons = std::to_array<std::pair<int, Button>>({
    {SDL_BUTTON_LEFT, Button::RightTrigger},
    {SDL_BUTTON_RIGHT, Button::LeftTrigger},
});

constexpr float kDegreesPerCount = 0.066f;  // Half-Life's default.
constexpr float kWalkingPush = 0.68f;       // A third of running speed.

bool looking() {
    return SDL_GetRelativeMouseMode() == SDL_TRUE;
}

}  // namespace

void Keyboard::handle(const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION && looking()) {
        yawDegrees_ =
            glm::mod(yawDegrees_ - static_cast<float>(event.motion.xrel) * kDegreesPerCount, 360.0f);
        pitchDegrees_ = glm::clamp(pitchDegrees_ - static_cast<float>(event.motion.yrel) * kDegreesPerCount,
                                   -89.0f, 89.0f);
    } else if (event.type == SDL_MOUSEBUTTONUP) {
        // On release, so that the click which takes the mouse does not also fire.
        SDL_SetRelativeMouseMode(SDL_TRUE);
    } else if (event.type == SDL_MOUSEWHEEL && event.wheel.y != 0) {
        tapped_.hold(event.wheel.y > 0 ? Button::LeftBumper : Button::RightBumper);
    } else if (event.type == SDL_KEYDOWN) {
        if (event.key.keysym.scancode == SDL_SCANCODE_ESCAPE) SDL_SetRelativeMouseMode(SDL_FALSE);
        for (const auto& [key, button] : kKeys) {
            if (event.key.keysym.scancode == key) tapped_.hold(button);
        }
        for (const auto& [key, command] : kCommandKeys) {
            if (event.key.keysym.scancode == key && event.key.repeat == 0) commands_ += command;
        }
    }
}

std::string Keyboard::takeCommands() {
    return std::exchange(commands_, {});
}

xr::Input Keyboard::read() {
    xr::Input input{.head = standingHead(yawDegrees_, pitchDegrees_),
                    .buttons = std::exchange(tapped_, {}),
                    .controller = xr::Controller::Keyboard};
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    for (const auto& [key, button] : kKeys) {
        if (keys[key] != 0) input.buttons.hold(button);
    }
    const Uint32 mouse = looking() ? SDL_GetMouseState(nullptr, nullptr) : 0;
    for (const auto& [index, button] : kMouseButtons) {
        if ((mouse & SDL_BUTTON(index)) != 0) input.buttons.hold(button);
    }

    const Vec2 push(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A], keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S]);
    if (push != Vec2(0)) {
        input.hands[xr::Left].stick =
            glm::normalize(push) * (keys[SDL_SCANCODE_LSHIFT] != 0 ? kWalkingPush : 1);
    }
    return input;
}

}  // namespace fl::host
