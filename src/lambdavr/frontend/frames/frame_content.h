// All that passes between the display thread and the game thread.
#pragma once

#include <functional>
#include <string>

#include "core/base/image.h"
#include "core/input/input.h"
#include "lambdavr/frontend/display/display_settings.h"
#include "lambdavr/frontend/menu/panel.h"
#include "lambdavr/link/scene/rig.h"
#include "lambdavr/link/scene/scene.h"
#include "lambdavr/link/scene/window.h"

namespace fl::frontend {

// To the game.
struct FrameInput {
    double seconds = 0;
    input::Input input;
    std::string commands;  // For the console.
    std::string typed;
    std::optional<Vec2> pointer;  // On the menu.
    bool covered = false;         // By the runtime's own menu.
    bool displayLost = false;     // The last tick, which only saves the game.
    bool wantsReport = false;
    std::function<Image()> photograph;    // The left eye, a few frames after the game asked. For any thread.
    std::optional<scene::Window> window;  // If that is what the game is shown in.
};

// The state of the game, for a dump.
struct Report {
    struct Entity {
        int index = 0;
        std::string classname;
        Vec3 origin;
        Box bounds;
        float health = 0;
    };

    std::string map;
    Vec3 playerOrigin;
    float playerHealth = 0;
    std::string playerWeapon;
    std::vector<Entity> entities;
    uint64_t stateHash = 0;
};

// From the game.
struct FrameContent {
    std::shared_ptr<const scene::Scene> scene;  // Null until the game has started.
    scene::Rig rig;
    std::array<std::optional<Pose>, 2> grips;  // In the map, as they were for the scene.
    std::shared_ptr<const menu::Panel> panel;  // Null while the menu is closed.
    std::vector<input::Pulse> pulses;          // Each comes in one frame only.

    input::Side weaponHand = input::Right;
    input::Side turnStick = input::Right;
    bool flatScreen = false;
    std::optional<DisplaySettings> display;  // Empty leaves them as they are.

    std::shared_ptr<const Report> report;  // Null unless the tick asked for one.
    bool wantsPhotograph = false;
    bool quit = false;
    std::string nextGame;  // To start after quitting.
};

using Step = std::function<FrameContent(const FrameInput&)>;

}  // namespace fl::frontend
