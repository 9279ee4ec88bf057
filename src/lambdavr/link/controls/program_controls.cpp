#include "lambdavr/link/controls/program_controls.h"

namespace fl::controls {

ProgramControls::Wishes ProgramControls::read(const input::Input& input, const Layout& layout, bool inMenu,
                                              double seconds, bool multiplayer) {
    Contexts contexts;
    contexts.set(inMenu ? Context::Menu : Context::Game);
    contexts.set(
        Context::OtherHandBehindHead,
        !inMenu && !multiplayer && isBehindHead(input.hands[opposite(layout.weaponHand)], input.head));
    contexts.set(Context::Multiplayer, !inMenu && multiplayer);
    const float step = gestureSecondsOf(seconds);
    const Deeds deeds = gestures_.read(input, layout, contexts, step);

    Wishes wishes{menuKeysOf(deeds, step)};
    if (deeds.began(Action::QuickSave)) wishes.commands += "savequick\n";
    if (deeds.began(Action::QuickLoad)) wishes.commands += "loadquick\n";
    if (deeds.began(Action::SetHeight)) wishes.commands += "vr_set_height\n";
    return wishes;
}

MenuKeys ProgramControls::menuKeysOf(const Deeds& deeds, float seconds) {
    constexpr float kFirstRepeatSeconds = 0.4f;
    constexpr float kRepeatSeconds = 0.1f;
    secondsToRepeat_ = deeds.begun.empty() ? secondsToRepeat_ - seconds : kFirstRepeatSeconds;
    const bool repeats = secondsToRepeat_ <= 0;
    if (repeats) secondsToRepeat_ = kRepeatSeconds;
    const auto arrow = [&](Action action) { return deeds.began(action) || (repeats && deeds.held(action)); };
    return {.toggle = deeds.began(Action::Pause),
            .confirm = deeds.began(Action::MenuConfirm),
            .back = deeds.began(Action::MenuBack),
            .up = arrow(Action::MenuUp),
            .down = arrow(Action::MenuDown),
            .left = arrow(Action::MenuLeft),
            .right = arrow(Action::MenuRight),
            .previousTab = deeds.began(Action::MenuPreviousTab),
            .nextTab = deeds.began(Action::MenuNextTab),
            .clicking = deeds.held(Action::MenuClick),
            .scroll = axisOf(deeds, Action::MenuScrollUp, Action::MenuScrollDown, 1)};
}

}  // namespace fl::controls
