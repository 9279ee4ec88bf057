#include "platform/openxr/actions.h"

#include "core/base/log.h"

namespace fl::xr {
namespace {

constexpr std::array<std::string_view, 2> kSideNames{"left", "right"};

// SteamVR shows these in its binding editor and stores the player's bindings under them.
constexpr std::array<std::string_view, input::kButtonCount> kButtonNames{"a",
                                                                         "b",
                                                                         "x",
                                                                         "y",
                                                                         "menu",
                                                                         "view",
                                                                         "dpad_up",
                                                                         "dpad_down",
                                                                         "dpad_left",
                                                                         "dpad_right",
                                                                         "left_trigger",
                                                                         "right_trigger",
                                                                         "left_grip",
                                                                         "right_grip",
                                                                         "left_bumper",
                                                                         "right_bumper",
                                                                         "left_stick_click",
                                                                         "right_stick_click"};

// Every button is a float action, so that triggers press at this point whatever the runtime would choose.
constexpr float kPressed = 0.5f;

XrPath pathOf(XrInstance instance, std::string_view text) {
    XrPath path = XR_NULL_PATH;
    check(xrStringToPath(instance, std::string(text).c_str(), &path), "making a path");
    return path;
}

template <typename State>
auto valueOf(XrSession session, XrAction action, State state,
             XrResult (*get)(XrSession, const XrActionStateGetInfo*, State*)) {
    const XrActionStateGetInfo info{.type = XR_TYPE_ACTION_STATE_GET_INFO, .action = action};
    check(get(session, &info, &state), "reading a controller");
    return state.currentState;
}

}  // namespace

Actions::Actions(const Runtime& runtime, XrSession session) : session_(session) {
    const XrActionSetCreateInfo info{.type = XR_TYPE_ACTION_SET_CREATE_INFO,
                                     .actionSetName = "controllers",
                                     .localizedActionSetName = "Controllers"};
    check(xrCreateActionSet(runtime, &info, set_.out()), "creating the action set");
    for (size_t button = 0; button < input::kButtonCount; ++button) {
        buttons_[button] = create(kButtonNames[button], XR_ACTION_TYPE_FLOAT_INPUT);
    }
    for (const input::Side side : {input::Left, input::Right}) {
        HandActions& hand = hands_[side];
        hand.stick = create(fl::format("{}_stick", kSideNames[side]), XR_ACTION_TYPE_VECTOR2F_INPUT);
        hand.grip = create(fl::format("{}_grip_pose", kSideNames[side]), XR_ACTION_TYPE_POSE_INPUT);
        hand.aim = create(fl::format("{}_aim_pose", kSideNames[side]), XR_ACTION_TYPE_POSE_INPUT);
        hand.indexTouch = create(fl::format("{}_index_touch", kSideNames[side]), XR_ACTION_TYPE_FLOAT_INPUT);
        hand.thumbTouch = create(fl::format("{}_thumb_touch", kSideNames[side]), XR_ACTION_TYPE_FLOAT_INPUT);
        hand.haptic = create(fl::format("{}_haptic", kSideNames[side]), XR_ACTION_TYPE_VIBRATION_OUTPUT);
        hand.user = pathOf(runtime, fl::format("/user/hand/{}", kSideNames[side]));
        createSpace(hand.grip, hand.gripSpace);
        createSpace(hand.aim, hand.aimSpace);
    }

    for (const input::Profile& profile : input::controllerProfiles()) {
        if (!accepted_.empty() && accepted_.back().second.path == profile.path) continue;
        if (!profile.extension.empty() && !runtime.hasExtension(profile.extension)) continue;
        const bool accepted = suggest(runtime, profile);
        if (accepted) accepted_.emplace_back(pathOf(runtime, profile.path), profile);
        logInfo("[openxr] bindings for {}: {}", profile.path, accepted ? "accepted" : "refused");
    }

    if (runtime.hasExtension(XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME)) askForGaze(runtime);

    XrActionSet set = set_;
    const XrSessionActionSetsAttachInfo attach{
        .type = XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, .countActionSets = 1, .actionSets = &set};
    check(xrAttachSessionActionSets(session, &attach), "attaching the actions");
}

XrAction Actions::create(std::string_view name, XrActionType type) const {
    XrActionCreateInfo info{.type = XR_TYPE_ACTION_CREATE_INFO, .actionType = type};
    name.copy(info.actionName, XR_MAX_ACTION_NAME_SIZE - 1);
    name.copy(info.localizedActionName, XR_MAX_LOCALIZED_ACTION_NAME_SIZE - 1);
    XrAction action = XR_NULL_HANDLE;
    check(xrCreateAction(set_, &info, &action), "creating an action");
    return action;
}

void Actions::createSpace(XrAction pose, Space& space) const {
    const XrActionSpaceCreateInfo info{
        .type = XR_TYPE_ACTION_SPACE_CREATE_INFO, .action = pose, .poseInActionSpace = toXr(Pose{})};
    check(xrCreateActionSpace(session_, &info, space.out()), "creating a hand's space");
}

bool Actions::suggest(XrInstance instance, const input::Profile& profile) const {
    std::vector<XrActionSuggestedBinding> bindings;
    const auto bind = [&](XrAction action, input::Side side, std::string_view component) {
        bindings.push_back(
            {action, pathOf(instance, fl::format("/user/hand/{}/{}", kSideNames[side], component))});
    };
    for (const auto& [button, side, component] : profile.buttons) {
        bind(buttons_[static_cast<size_t>(button)], side, fl::format("input/{}", component));
        if (button <= input::Button::Y)
            bind(hands_[side].thumbTouch, side, fl::format("input/{}/touch", component.substr(0, 1)));
    }
    for (const input::Side side : {input::Left, input::Right}) {
        bind(hands_[side].grip, side, input::kGripComponent);
        bind(hands_[side].aim, side, input::kAimComponent);
        bind(hands_[side].haptic, side, input::kHapticComponent);
        if (!profile.hasSticks) continue;
        bind(hands_[side].stick, side, input::kStickComponent);
        bind(hands_[side].indexTouch, side, input::kTriggerTouchComponent);
        bind(hands_[side].thumbTouch, side, input::kStickTouchComponent);
    }
    const XrInteractionProfileSuggestedBinding suggestion{
        .type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING,
        .interactionProfile = pathOf(instance, profile.path),
        .countSuggestedBindings = gpu::countOf(bindings),
        .suggestedBindings = bindings.data()};
    return XR_SUCCEEDED(xrSuggestInteractionProfileBindings(instance, &suggestion));
}

void Actions::askForGaze(XrInstance instance) {
    const XrActionSuggestedBinding binding{create("gaze", XR_ACTION_TYPE_POSE_INPUT),
                                           pathOf(instance, "/user/eyes_ext/input/gaze_ext/pose")};
    const XrInteractionProfileSuggestedBinding suggestion{
        .type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING,
        .interactionProfile = pathOf(instance, "/interaction_profiles/ext/eye_gaze_interaction"),
        .countSuggestedBindings = 1,
        .suggestedBindings = &binding};
    if (XR_SUCCEEDED(xrSuggestInteractionProfileBindings(instance, &suggestion)))
        createSpace(binding.action, gazeSpace_);
}

std::optional<Pose> Actions::gaze(XrSpace stage, XrTime time) const {
    return gazeSpace_ == XR_NULL_HANDLE ? std::nullopt : locate(gazeSpace_, stage, time);
}

// A controller that is switched off has no profile, so the last one seen stands.
void Actions::noticeController() {
    for (const input::Side side : {input::Right, input::Left}) {
        XrInteractionProfileState state{.type = XR_TYPE_INTERACTION_PROFILE_STATE};
        check(xrGetCurrentInteractionProfile(session_, hands_[side].user, &state), "naming a controller");
        for (const auto& [path, profile] : accepted_) {
            if (path != state.interactionProfile) continue;
            if (inUse_ != &profile) logInfo("[openxr] controllers: {}", profile.path);
            inUse_ = &profile;
            return;
        }
    }
}

void Actions::pulse(const input::Pulse& pulse) const {
    const XrHapticActionInfo info{.type = XR_TYPE_HAPTIC_ACTION_INFO, .action = hands_[pulse.side].haptic};
    const XrHapticVibration vibration{.type = XR_TYPE_HAPTIC_VIBRATION,
                                      .duration = static_cast<XrDuration>(pulse.seconds * 1e9f),
                                      .frequency = XR_FREQUENCY_UNSPECIFIED,
                                      .amplitude = glm::clamp(pulse.strength, 0.0f, 1.0f)};
    check(xrApplyHapticFeedback(session_, &info, reinterpret_cast<const XrHapticBaseHeader*>(&vibration)),
          "vibrating a controller");
}

void Actions::read(XrSpace stage, XrTime time, input::Input& input) {
    const XrActiveActionSet active{.actionSet = set_};
    const XrActionsSyncInfo sync{
        .type = XR_TYPE_ACTIONS_SYNC_INFO, .countActiveActionSets = 1, .activeActionSets = &active};
    check(xrSyncActions(session_, &sync), "reading the controllers");
    noticeController();
    if (inUse_ != nullptr) input.controller = inUse_->controller;

    const auto levelOf = [&](XrAction action) {
        return valueOf(session_, action, XrActionStateFloat{.type = XR_TYPE_ACTION_STATE_FLOAT},
                       xrGetActionStateFloat);
    };
    std::array<float, input::kButtonCount> levels{};
    for (size_t button = 0; button < input::kButtonCount; ++button) {
        levels[button] = levelOf(buttons_[button]);
        if (levels[button] >= kPressed) input.buttons.hold(static_cast<input::Button>(button));
    }
    for (const input::Side side : {input::Left, input::Right}) {
        const HandActions& hand = hands_[side];
        const XrVector2f stick =
            valueOf(session_, hand.stick, XrActionStateVector2f{.type = XR_TYPE_ACTION_STATE_VECTOR2F},
                    xrGetActionStateVector2f);
        const auto travelOf = [&](input::Button left) { return levels[static_cast<size_t>(left) + side]; };
        const float trigger = travelOf(input::Button::LeftTrigger);
        const bool sensesTouch = inUse_ != nullptr && inUse_->hasSticks;
        input.hands[side] = {.grip = locate(hand.gripSpace, stage, time),
                             .aim = locate(hand.aimSpace, stage, time),
                             .stick = {stick.x, stick.y},
                             .trigger = trigger,
                             .squeeze = travelOf(input::Button::LeftGrip),
                             .liftsIndex = sensesTouch && trigger < kPressed && levelOf(hand.indexTouch) == 0,
                             .liftsThumb = sensesTouch && levelOf(hand.thumbTouch) == 0};
    }
}

}  // namespace fl::xr
