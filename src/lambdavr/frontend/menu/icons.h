// Small line drawings, made of the panel's shapes.
#pragma once

#include "lambdavr/frontend/menu/form.h"

namespace fl::menu {

enum class Icon {
    Home,
    Play,
    Load,
    Save,
    People,
    Games,
    Sliders,
    Pad,
    Prompt,
    Plus,
    Bin,
    Sight,
    Copy,
    Globe
};

// About 30 pixels across. The colour must be opaque, as strokes overlap.
void drawIcon(Form& form, Icon icon, Vec2 centre, const Colour& colour);

}  // namespace fl::menu
