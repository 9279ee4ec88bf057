#include "lambdavr/frontend/display/keyboard.h"

#include <utility>

#include <SDL_events.h>

#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"
#include "lambdavr/frontend/display/sdl.h"

namespace fl::frontend {
namespace {

using input::Button;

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
    {SDL_SCANCODE_TAB, Button::RightGrip},
});

constexpr auto kCommandKeys = std::to_array<std::pair<SDL_Scancode, std::string_view>>({
    {SDL_SCANCODE_GRAVE, "menu console\n"},
    {SDL_SCANCODE_F6, "savequick\n"},
    {SDL_SCANCODE_F7, "loadquick\n"},
});

constexpr auto kMouseButtons = std::to_array<std::pair<int, Button>>({
    {SDL_BUTTON_LEFT, Button::RightTrigger},
    {SDL_BUTTON_RIGHT, Button::LeftTrigger},
});

constexpr float kDegreesPerCount = 0.066f;  // Half-Life's default.
constexpr float kScrollFramesPerNotch = 6;  // The wheel pushes the scrolling stick.
constexpr float kWalkingPush = 0.68f;       // A third of running speed.

}  // namespace

void Keyboard::attendTo(Attention attention) {
    if (std::exchange(attention_, attention) != attention)
        FL_SDL(SDL_SetRelativeMouseMode)(attention == Attention::Game ? SDL_TRUE : SDL_FALSE);
}

// Letters, digits, Enter and Space come first among the scancodes, with Escape in their midst.
bool Keyboard::isButton(int scancode) const {
    return attention_ != Attention::Text || scancode > SDL_SCANCODE_SPACE || scancode == SDL_SCANCODE_ESCAPE;
}

void Keyboard::press(int scancode, bool repeated) {
    if (attention_ == Attention::Text && scancode == SDL_SCANCODE_BACKSPACE) typed_ += '\b';
    if (attention_ == Attention::Text && scancode == SDL_SCANCODE_RETURN) typed_ += '\n';
    for (const auto& [key, button] : kKeys) {
        if (scancode == key && isButton(key)) tapped_.hold(button);
    }
    for (const auto& [key, command] : kCommandKeys) {
        if (scancode == key && !repeated && attention_ != Attention::Text) commands_ += command;
    }
}

void Keyboard::handle(const SDL_Event& event) {
    const bool playing = attention_ == Attention::Game;
    if (event.type == SDL_MOUSEMOTION && playing) {
        yawDegrees_ =
            glm::mod(yawDegrees_ - static_cast<float>(event.motion.xrel) * kDegreesPerCount, 360.0f);
        pitchDegrees_ = glm::clamp(pitchDegrees_ - static_cast<float>(event.motion.yrel) * kDegreesPerCount,
                                   -89.0f, 89.0f);
    } else if (event.type == SDL_MOUSEBUTTONDOWN) {
        for (const auto& [index, button] : kMouseButtons) {
            if (event.button.button == index) tapped_.hold(button);
        }
    } else if (event.type == SDL_MOUSEWHEEL && event.wheel.y != 0) {
        if (playing) tapped_.hold(event.wheel.y > 0 ? Button::LeftBumper : Button::RightBumper);
        if (!playing) scrolled_ += static_cast<float>(event.wheel.y) * kScrollFramesPerNotch;
    } else if (event.type == SDL_TEXTINPUT && attention_ == Attention::Text) {
        typed_ += event.text.text;
    } else if (event.type == SDL_KEYDOWN) {
        press(event.key.keysym.scancode, event.key.repeat != 0);
    }
}

DisplayFrame Keyboard::read() {
    input::Input input{.head = standingHead(yawDegrees_, pitchDegrees_),
                       .buttons = std::exchange(tapped_, {}),
                       .controller = input::Controller::Keyboard};
    const Uint8* keys = FL_SDL(SDL_GetKeyboardState)(nullptr);
    for (const auto& [key, button] : kKeys) {
        if (keys[key] != 0 && isButton(key)) input.buttons.hold(button);
    }
    for (const auto& [index, button] : kMouseButtons) {
        if ((FL_SDL(SDL_GetMouseState)(nullptr, nullptr) & SDL_BUTTON(index)) != 0)
            input.buttons.hold(button);
    }

    const Vec2 push(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A], keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S]);
    if (push != Vec2(0) && attention_ != Attention::Text) {
        input.hands[input::Left].stick =
            glm::normalize(push) * (keys[SDL_SCANCODE_LSHIFT] != 0 ? kWalkingPush : 1);
    }
    input.hands[input::Right].stick.y = glm::clamp(scrolled_, -1.0f, 1.0f);
    scrolled_ -= input.hands[input::Right].stick.y;
    return {.input = input, .commands = std::exchange(commands_, {}), .typed = std::exchange(typed_, {})};
}

}  // namespace fl::frontend
