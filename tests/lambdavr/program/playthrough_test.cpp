// Scripted controllers alone play range from the main menu to quitting. However late a step is seen, it
// comes out the same: the stick runs only towards a wall, and short ways are walked in the room.
#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "headset.h"

namespace fl::test {
namespace {

using Done = std::function<bool(const State&)>;

constexpr float kUnitsPerMetre = 40;
constexpr Vec3 kEast{1, 0, 0};
constexpr Vec3 kNorth{0, 1, 0};

void turnTowards(RemoteState::Placement& placement, Vec3 way) {
    const Quat turn = glm::angleAxis(std::atan2(-way.x, -way.z), Vec3(0, 1, 0)) *
                      glm::angleAxis(std::asin(glm::normalize(way).y), Vec3(1, 0, 0));
    placement.orientationXyzw = {turn.x, turn.y, turn.z, turn.w};
}

std::vector<Box> boundsOf(const State& state, std::string_view classname) {
    std::vector<Box> found;
    for (const State::Entity& entity : state.entities) {
        if (entity.classname == classname) found.push_back(entity.bounds);
    }
    return found;
}

class Playthrough : public Headset {
protected:
    // The game's own clock tells a wrong turn from a slow machine.
    void await(std::string_view what, const Done& done) {
        constexpr double kLongestGameSeconds = 30;
        monado->send(remote);
        bool came = false;
        double waited = 0;
        const auto ends = [&] {
            const State before = std::exchange(state, game->dump());
            if (before.map == state.map) waited += std::max(state.time - before.time, 0.0);
            came = done(state);
            return came || waited > kLongestGameSeconds;
        };
        eventually(ends, std::chrono::minutes(5));
        if (!came) {
            fail("{} never came about: the player is in {} at {} {} {}, and the menu is at \"{}\"", what,
                 state.map, state.origin.x, state.origin.y, state.origin.z,
                 state.menu ? state.menu->page : "");
        }
    }

    // Returns once the game has had a frame with this input. The head's height tells one input from the last.
    void send() {
        remote.head.position.y = remote.head.position.y == 1.6f ? 1.602f : 1.6f;
        await("the input", [&](const State& now) {
            return std::abs(now.eyesOnStage[0].pose.position.y - remote.head.position.y) < 0.0005f;
        });
        for (int count = 0; count < 2; ++count) state = game->dump();
    }

    template <typename Control>
    void hold(Control& control, Control value, std::string_view what, const Done& done) {
        control = value;
        await(what, done);
        control = {};
        send();
    }

    Quat mapToStage() const {
        return state.eyesOnStage[0].pose.orientation * glm::conjugate(state.eyes[0].pose.orientation);
    }

    Vec3 onStage(Vec3 inMap) const {
        return state.eyesOnStage[0].pose.position +
               mapToStage() * (inMap - state.eyes[0].pose.position) / kUnitsPerMetre;
    }

    void face(Vec3 way) {
        const Vec3 ahead = mapToStage() * way;
        const Vec3 right = glm::cross(ahead, Vec3(0, 1, 0));
        const Vec3 chest = remote.head.position + ahead * 0.3f - Vec3(0, 0.5f, 0);
        remote.left.placement.position = chest - right * 0.3f;
        remote.right.placement.position = chest + right * 0.1f;
        for (auto* placement : {&remote.head, &remote.left.placement, &remote.right.placement})
            turnTowards(*placement, ahead);
        send();
    }

    void run(Vec3 way, std::string_view what, const Done& done) {
        face(way);
        hold(remote.left.stick, Vec2(0, 1), what, done);
    }

    void walkTo(Vec2 goal) {
        constexpr float kStrideUnits = 22;
        while (glm::distance(goal, Vec2(state.origin)) > 1) {
            const Vec2 left = goal - Vec2(state.origin);
            const Vec2 stride = left * std::min(kStrideUnits / glm::length(left), 1.0f);
            const Vec2 next = Vec2(state.origin) + stride;
            const Vec3 metres = mapToStage() * Vec3(stride, 0) / kUnitsPerMetre * Vec3(1, 0, 1);
            for (auto* placement : {&remote.head, &remote.left.placement, &remote.right.placement})
                placement->position += metres;
            await("a stride", [&](const State& now) { return glm::distance(Vec2(now.origin), next) < 0.5f; });
        }
    }

    void grip(RemoteState::Controller& hand, Vec3 inMap, std::string_view what, const Done& done) {
        hand.placement.position = onStage(inMap);
        send();
        hold(hand.squeeze, 1.0f, what, done);
    }

    void pointAt(const std::string& item) {
        await(item, [&](const State& now) {
            return now.menu && now.menu->items.contains(item) && !now.layers.empty();
        });
        const Vec2 place = state.menu->items.at(item);
        turnTowards(remote.right.placement, state.layers[0].pointAt(place) - remote.right.placement.position);
        await("the cursor", [&](const State& now) {
            return now.menu && now.menu->cursor && glm::distance(*now.menu->cursor, place) < 0.01f;
        });
    }

    void click(const std::string& item) {
        pointAt(item);
        for (const float pull : {1.0f, 0.0f}) {
            remote.right.trigger = pull;
            send();
        }
    }

    void openMenu() {
        hold(remote.left.stickClick, true, "the menu", [](const State& now) { return now.menu.has_value(); });
    }

    void tryTheButtons() {
        const float standing = state.origin.z;
        hold(remote.right.bClick, true, "a crouch",
             [&](const State& now) { return now.origin.z < standing - 10; });
        await("a jump", [&](const State& now) {
            remote.right.aClick = !remote.right.aClick;
            monado->send(remote);
            return now.origin.z > standing + 2;
        });
        remote.right.aClick = false;
        send();
        hold(remote.right.stick, Vec2(-1, 0), "a snap turn",
             [](const State& now) { return now.forward().y > 0.6f; });
    }

    void rideToTheYard() {
        run(kEast, "the gallery", [](const State& now) { return now.origin.x > 1030 && now.origin.z > 160; });
        const auto opensStation = [](const State& now) {
            return std::ranges::any_of(boundsOf(now, "func_door"), [](const Box& door) {
                return std::abs(door.centre().x - 960) < 1 && door.min.z > 210;
            });
        };
        remote.right.placement.position.y = 0.6f;  // Or the left hand would steady it.
        grip(remote.left, boundsOf(state, "func_button").at(0).centre() - kEast * 4.0f, "the way to the tram",
             opensStation);
        walkTo({960, 0});
        run(-kNorth, "the tram", [](const State& now) { return now.origin.y < -570 || now.map == "yard"; });
        await("the yard", [](const State& now) {
            return now.map == "yard" && std::abs(boundsOf(now, "func_train").at(0).centre().x) < 0.01f;
        });
    }

    void crossTheBasin() {
        walkTo({0, state.origin.y});
        run(kNorth, "the boards", [](const State& now) { return now.origin.y > 187; });
        EXPECT_EQ(state.weapon, "models/v_wrench.mdl");
        hold(remote.right.trigger, 1.0f, "their breaking",
             [](const State& now) { return boundsOf(now, "func_breakable").empty(); });

        walkTo({0, 276});
        walkTo({96, 364});
        const float dry = boundsOf(state, "func_water").at(0).max.z;
        grip(remote.right, boundsOf(state, "item_valve").at(0).centre() - kNorth * 14.0f, "a full basin",
             [&](const State& now) { return boundsOf(now, "func_water").at(0).max.z > dry + 143; });
        walkTo({0, 364});
        run(kNorth, "the firing line", [](const State& now) { return now.origin.y > 1065; });
        EXPECT_EQ(state.weapon, "models/v_pistol.mdl");
    }

    void shoot(size_t target) {
        const Box before = boundsOf(state, "func_target").at(target);
        const Vec3 bullseye(Vec2(before.centre()), before.max.z - 32);
        turnTowards(remote.right.placement, onStage(bullseye) - remote.right.placement.position);
        send();
        hold(remote.right.trigger, 1.0f, "a hit",
             [&](const State& now) { return boundsOf(now, "func_target").at(target).max != before.max; });
    }

    void saveAndLoad() {
        const State saved = state;
        openMenu();
        for (const char* item : {"tab:save", "new-save"}) click(item);
        await("the game", [](const State& now) { return !now.menu; });
        shoot(0);
        hold(remote.left.trigger, 1.0f, "the wrench",
             [](const State& now) { return now.weapon == "models/v_wrench.mdl"; });
        walkTo(Vec2(saved.origin) - Vec2(0, 20));
        face(kEast);

        openMenu();
        for (const char* item : {"tab:load", "save:save 1"}) click(item);
        await("the load", [&](const State& now) { return !now.menu && now.weapon == saved.weapon; });
        EXPECT_LT(glm::distance(state.origin, saved.origin), 0.5f);
        EXPECT_GT(glm::dot(state.forward(), saved.forward()), 0.999f);
        EXPECT_EQ(boundsOf(state, "func_target")[0].max, boundsOf(saved, "func_target")[0].max);
    }

    RemoteState remote;
    State state;
};

TEST_F(Playthrough, ControllersAloneFinishRangeSaveLoadChangeASettingAndQuit) {
    const Path settings = outputFolder() / "settings.cfg";
    writeFile(settings, asBytes("vr_msaa 0"));
    start({"--diag", "eye_size=32"});
    for (const char* item : {"tab:new", "medium"}) click(item);
    await("the game", [](const State& now) { return !now.menu; });

    tryTheButtons();
    rideToTheYard();
    crossTheBasin();
    saveAndLoad();
    face(kNorth);
    for (size_t target = 0; target < 3; ++target) shoot(target);
    walkTo({0, 1008});
    run(kEast, "the finish", [](const State& now) { return boundsOf(now, "trigger_finish").empty(); });
    await("the main menu", [](const State& now) { return now.menu && now.map == "range"; });

    for (const char* item : {"tab:settings", "group=Hands", "vr_lasersight=Dot", "tab:home"}) click(item);
    pointAt("quit");
    remote.right.trigger = 1;
    monado->send(remote);
    expectCleanExit();
    EXPECT_NE(asText(readFile(settings, SIZE_MAX)).find("vr_lasersight \"2\""), std::string::npos);
}

}  // namespace
}  // namespace fl::test
