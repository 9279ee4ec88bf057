// Follows each control from its press to its release, and says which of the table's actions that makes.
#pragma once

#include <bitset>
#include <vector>

#include "lambdavr/link/controls/control_table.h"

namespace fl::controls {

class Contexts {
public:
    bool has(Context context) const { return bits_[static_cast<size_t>(context)]; }
    void set(Context context, bool holds = true) { bits_[static_cast<size_t>(context)] = holds; }

private:
    std::bitset<kContextCount> bits_;
};

// What one frame's input does.
class Deeds {
public:
    bool began(Action action) const { return of(action).began; }
    bool held(Action action) const { return of(action).held; }

    // From 0 to 1. A stick has an amount before it is far enough over to count as held.
    float amount(Action action) const { return of(action).amount; }

    std::vector<const ControlRow*> begun;

private:
    friend class Gestures;

    struct State {
        bool began = false;
        bool held = false;
        float amount = 0;
    };

    const State& of(Action action) const { return states_[static_cast<size_t>(action)]; }

    std::array<State, kActionCount> states_{};
};

class Gestures {
public:
    // What is down when a menu opens or closes does nothing until it has been let go.
    Deeds read(const input::Input& input, const Layout& layout, const Contexts& contexts, float seconds);

private:
    struct Press {
        Contexts contexts;
        float seconds = 0;
    };

    struct Stick {
        Vec2 direction;     // In which it counts as held, or zero.
        bool armed = true;  // It has been near the middle since it was last held.
        bool muted = false;

        void follow(Vec2 push);
    };

    void mute();
    bool rowApplies(const ControlRow& row, const Contexts& contexts) const;
    void readControl(Control control, const input::Input& input, const Contexts& contexts, float seconds,
                     Deeds& deeds);

    Layout layout_;
    bool inMenu_ = false;
    std::array<Stick, 2> sticks_;
    std::array<std::optional<Press>, kControlCount> presses_;
    std::bitset<kControlCount> muted_;
};

// A stall, such as a load, must not turn a tap into a hold.
inline float gestureSecondsOf(double frameSeconds) {
    return glm::min(static_cast<float>(frameSeconds), 0.1f);
}

// A stick is at rest within this.
constexpr float kDeadZone = 0.2f;

// Nothing inside the dead zone, and a curve that leaves most of the travel to a slow pace.
Vec2 shaped(Vec2 stick, float curve);
float axisOf(const Deeds& deeds, Action positive, Action negative, float curve);

bool isBehindHead(const input::Hand& hand, const Pose& head);

}  // namespace fl::controls
