// Works lambdavr under Monado by its controllers alone, and watches it through dumps.
#pragma once

#include <utility>

#include "core/base/error.h"
#include "headset.h"

namespace fl::test {

inline void turnTowards(RemoteState::Placement& placement, Vec3 way) {
    const Quat turn = glm::angleAxis(std::atan2(-way.x, -way.z), Vec3(0, 1, 0)) *
                      glm::angleAxis(std::asin(glm::normalize(way).y), Vec3(1, 0, 0));
    placement.orientationXyzw = {turn.x, turn.y, turn.z, turn.w};
}

class Controllers : public Headset {
protected:
    using Done = std::function<bool(const State&)>;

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

    template <typename Control>
    void tap(Control& control, Control value) {
        for (const Control next : {value, Control{}}) {
            control = next;
            send();
        }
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
        tap(remote.right.trigger, 1.0f);
    }

    void openMenu() {
        hold(remote.left.stickClick, true, "the menu", [](const State& now) { return now.menu.has_value(); });
    }

    RemoteState remote;
    State state;
};

}  // namespace fl::test
