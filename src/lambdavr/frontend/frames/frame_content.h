// All that passes between the display's thread and the session's.
#pragma once

#include <functional>
#include <string>

#include "core/base/image.h"
#include "core/input/input.h"
#include "lambdavr/frontend/display/display_settings.h"
#include "lambdavr/frontend/menu/panel.h"
#include "lambdavr/link/messages/report.h"
#include "lambdavr/link/scene/rig.h"
#include "lambdavr/link/scene/scene.h"
#include "lambdavr/link/scene/window.h"

namespace fl::frontend {

// To the session.
struct FrameInput {
    double seconds = 0;
    input::Input input;
    std::string commands;  // For the console.
    std::string typed;
    std::optional<Vec2> pointer;  // On the menu.
    bool covered = false;         // By the runtime's own menu.
    bool away = false;            // The player is not attending, and time passes only because others play.
    bool isLast = false;          // It only saves the game, as the program must end.
    bool wantsReport = false;
    std::function<Image()> photograph;    // The left eye, a few frames after the game asked. For any thread.
    std::optional<scene::Window> window;  // If that is what the game is shown in.
};

// From the session.
struct FrameContent {
    std::shared_ptr<const scene::Scene> scene;  // Null until the game has started.
    scene::Rig rig;
    std::array<std::optional<Pose>, 2> grips;   // In the map, as they were for the scene.
    std::shared_ptr<const menu::Panel> panel;   // Null while the menu is closed.
    std::shared_ptr<const menu::Panel> banner;  // Shows over the game, and takes no input.
    std::vector<input::Pulse> pulses;           // Each comes in one frame only.

    input::Side weaponHand = input::Right;
    input::Side turnStick = input::Right;
    bool flatScreen = false;
    bool neverPauses = false;
    std::optional<DisplaySettings> display;  // Empty leaves them as they are.

    std::shared_ptr<const link::Report> report;  // Null unless the tick asked for one.
    std::string serverLibrary;                   // With a report: those that are running.
    std::string clientLibrary;
    bool wantsPhotograph = false;
    Path screenshot;  // The file of the last that was asked for.
    bool quit = false;
};

using Step = std::function<FrameContent(const FrameInput&)>;

}  // namespace fl::frontend
