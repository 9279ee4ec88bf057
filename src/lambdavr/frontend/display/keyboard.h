// Keyboard and mouse, as a head and two controllers.
#pragma once

#include <string>

#include "lambdavr/frontend/display/display.h"

union SDL_Event;

namespace fl::frontend {

class Keyboard {
public:
    // The game holds the mouse, and a menu lets go of it.
    void attendTo(Attention attention);
    Attention attention() const { return attention_; }

    void handle(const SDL_Event& event);

    // What is held now, and what was tapped or typed since the last call.
    DisplayFrame read();

private:
    void press(int scancode, bool repeated);
    bool isButton(int scancode) const;

    Attention attention_ = Attention::Menu;
    float yawDegrees_ = 0;
    float pitchDegrees_ = 0;
    input::Buttons tapped_;
    float scrolled_ = 0;
    std::string commands_;
    std::string typed_;
};

}  // namespace fl::frontend
