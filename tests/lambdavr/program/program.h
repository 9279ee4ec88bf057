// build/bin/lambdavr as a user runs it, with the test's output folder as its home.
#pragma once

#include <map>

#include "core/base/image.h"
#include "lambdavr/frontend/render/probes.h"
#include "support/places.h"
#include "support/process.h"

namespace fl::test {

// What the tests read from vr-state.json.
struct State {
    struct Entity {
        std::string classname;
        Box bounds;
        float health = 0;
    };

    struct Player {
        std::string name;
        Vec3 origin;
        Pose head;
        std::array<std::optional<Pose>, 2> hands;
    };

    struct Layer {
        std::string name;
        Pose pose;
        Vec2 metres;

        // `across` runs from 0 to 1 to the right and down.
        Vec3 pointAt(Vec2 across) const { return pose * Vec3((across - 0.5f) * metres * Vec2(1, -1), 0); }
    };

    struct Menu {
        std::string page;
        std::string focus;
        std::optional<Vec2> cursor;
        std::map<std::string, Vec2> items;
    };

    uint64_t frame = 0;
    double time = 0;
    std::string map;
    Vec3 origin;
    float health = 0;
    std::string weapon;
    std::string clientLibrary;
    std::vector<render::Eye> eyes;  // In the map.
    std::vector<render::Eye> eyesOnStage;
    std::optional<Vec3> leftGrip;  // On the stage.
    std::vector<Layer> layers;
    std::optional<Menu> menu;
    std::vector<render::Probe> probes;
    std::vector<Entity> entities;
    std::vector<Player> players;

    // Where the left eye looks.
    Vec3 forward() const { return eyes.at(0).pose.orientation * Vec3(0, 0, -1); }
};

// How far ahead of the player a door that stands in the way ends. Throws if there is none.
float farSideOfDoorAhead(const State& state);

// Of the last dump.
State readState(const Path& home = outputFolder());
Image readEye(int eye);

// Runs off screen to the given frame, and dumps it. Throws, with the output, if the run fails.
State stateAt(int frame, std::vector<std::string> arguments, int eyeSize = 32);

// The arguments for the outside content, with Half-Life's game libraries put into the home folder.
std::vector<std::string> halfLifeArguments(std::vector<std::string> more);

// It finds no display and no OpenXR runtime but those that `environment` names.
class Lambdavr : public Process {
public:
    explicit Lambdavr(const std::vector<std::string>& arguments,
                      const std::vector<std::string>& environment = {},
                      const Path& homeFolder = outputFolder(),
                      std::vector<std::string> program = {buildFolder() / "bin/lambdavr"});

    const Path home;

    // Asks the running program for a dump. Throws, with its output, if none comes.
    State dump();

    // Dumps until `done` holds, and returns that state. Throws if it never does.
    State dumpUntil(const std::function<bool(const State&)>& done);
};

}  // namespace fl::test
