#include "lambdavr/link/controls/gestures.h"

#include <algorithm>
#include <cmath>

namespace fl::controls {

// One direction at a time, so that a thumb that rolls round the rim while turning sets nothing else off.
void Gestures::Stick::follow(Vec2 push) {
    constexpr float kHolds = 0.7f;
    constexpr float kLetsGo = 0.1f;
    constexpr float kArms = 0.5f;
    if (glm::length(push) < kDeadZone) muted = false;
    if (glm::dot(push, direction) < kLetsGo) direction = {};
    if (direction != Vec2(0)) return;

    if (glm::length(push) < kArms) armed = true;
    const int axis = std::abs(push.x) > std::abs(push.y) ? 0 : 1;
    if (!armed || std::abs(push[axis]) < kHolds) return;
    direction[axis] = glm::sign(push[axis]);
    armed = false;
}

void Gestures::mute() {
    for (size_t control = 0; control < kControlCount; ++control) {
        if (presses_[control]) muted_.set(control);
        presses_[control].reset();
    }
    for (Stick& stick : sticks_) stick.muted = stick.direction != Vec2(0);
}

Deeds Gestures::read(const input::Input& input, const Layout& layout, const Contexts& contexts,
                     float seconds) {
    if (contexts.has(Context::Menu) != inMenu_) mute();
    inMenu_ = contexts.has(Context::Menu);
    layout_ = layout;
    for (const input::Side side : {input::Left, input::Right}) sticks_[side].follow(input.hands[side].stick);

    Deeds deeds;
    for (size_t control = 0; control < kControlCount; ++control)
        readControl(static_cast<Control>(control), input, contexts, seconds, deeds);
    return deeds;
}

bool Gestures::rowApplies(const ControlRow& row, const Contexts& contexts) const {
    const auto inForce = [&](const ControlRow& one) {
        return one.isFor(layout_.controller) && contexts.has(one.context);
    };
    return inForce(row) && std::ranges::none_of(layout_.rows, [&](const ControlRow& other) {
               return other.control == row.control && other.gesture == row.gesture &&
                      other.context > row.context && inForce(other);
           });
}

void Gestures::readControl(Control control, const input::Input& input, const Contexts& contexts,
                           float seconds, Deeds& deeds) {
    const auto index = static_cast<size_t>(control);
    const Source source = sourceOf(control, layout_);
    const bool down = source.button ? input.buttons.held(*source.button)
                                    : sticks_[source.stick].direction == source.direction;
    if (!down) muted_.reset(index);
    if (muted_[index] || (!source.button && sticks_[source.stick].muted)) return;

    const float push = glm::dot(input.hands[source.stick].stick, source.direction);
    const float amount = source.button ? static_cast<float>(down) : std::clamp(push, 0.0f, 1.0f);
    std::optional<Press>& press = presses_[index];
    if (!press && amount == 0) return;

    const float before = press ? press->seconds : -1;
    const Press now = press ? Press{press->contexts, before + seconds} : Press{contexts};
    press = down ? std::optional(now) : std::nullopt;

    const auto note = [&](const ControlRow& row, bool began, bool held, float how) {
        Deeds::State& state = deeds.states_[static_cast<size_t>(row.action)];
        state = {state.began || began, state.held || held, std::max(state.amount, how)};
        if (began) deeds.begun.push_back(&row);
    };
    std::vector<const ControlRow*> taps;
    bool wasHeldLong = false;
    for (const ControlRow& row : layout_.rows) {
        if (row.control != control || !rowApplies(row, now.contexts)) continue;
        const float wait = holdSecondsOf(row.gesture);
        wasHeldLong |= wait > 0 && before >= wait;
        if (row.gesture == Gesture::Tap) {
            taps.push_back(&row);
        } else if (now.seconds >= wait) {
            note(row, down && before < wait, down, amount);
        }
    }
    if (down || before < 0 || wasHeldLong) return;
    for (const ControlRow* tap : taps) note(*tap, true, true, 1);
}

Vec2 shaped(Vec2 stick, float curve) {
    const float reach = glm::length(stick);
    if (reach <= kDeadZone) return {};
    return stick / reach * std::pow((std::min(reach, 1.0f) - kDeadZone) / (1 - kDeadZone), curve);
}

float axisOf(const Deeds& deeds, Action positive, Action negative, float curve) {
    return shaped({deeds.amount(positive) - deeds.amount(negative), 0}, curve).x;
}

// Forward is taken level, so that looking at the floor does not put the chest behind the head.
bool isBehindHead(const input::Hand& hand, const Pose& head) {
    constexpr float kReachMetres = 0.4f;
    constexpr float kCosineOf120 = -0.5f;
    if (!hand.grip) return false;
    const Vec3 offset = hand.grip->position - head.position;
    const Vec3 forward = glm::cross(Vec3(0, 1, 0), head.orientation * Vec3(1, 0, 0));
    const Vec3 level(offset.x, 0, offset.z);
    return glm::length(offset) < kReachMetres &&
           glm::dot(level, forward) < kCosineOf120 * glm::length(level) * glm::length(forward);
}

}  // namespace fl::controls
