#include "lambdavr/game/avatar/avatar.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/console/console.h"
#include "goldsrc/abi/constants.h"
#include "lambdavr/game/client/client.h"
#include "lambdavr/game/server/server.h"
#include "lambdavr/link/controls/control_help.h"

namespace fl::avatar {
namespace {

constexpr const char* kRecentre = "vr_recentre";

constexpr input::Pulse pulseOf(input::Side side) {
    return {side, 0.04f, 0.5f};
}

}  // namespace

Avatar::Avatar(const Surroundings& surroundings, float glanceDegrees)
    : console_(surroundings.console),
      client_(surroundings.client),
      walker_(surroundings.server.walker()),
      body_(walker_, glanceDegrees),
      hands_(surroundings) {
    definePreferences(console_.cvars());
    client_.nameKeysWith(
        [this](std::string_view command) { return controls::inputNameFor(command, layout()); });
    console_.addCommand(kRecentre, [this](const console::Command&) { recentre(); });
}

Avatar::~Avatar() {
    client_.nameKeysWith({});
    console_.removeCommand(kRecentre);
}

void Avatar::recentre() {
    body_.recentre();
    camera_.recentre();
    for (const input::Side side : {input::Left, input::Right}) hands_.feel(pulseOf(side));
}

std::optional<Vec3> Avatar::gripInMap(input::Side side) const {
    const std::optional<Pose>& grip = input_.hands[side].grip;
    return grip ? std::optional(body_.rig().toMap(*grip).position) : std::nullopt;
}

Situation Avatar::situation(bool inMenu) const {
    Situation situation{.inMenu = inMenu,
                        .multiplayer = hasCompany_,
                        .mayTeleport = preferences_.teleports && Teleporter::worksFrom(body_.footing())};
    for (const input::Side side : {input::Left, input::Right}) {
        const std::optional<Vec3> hand = gripInMap(side);
        situation.handOnLadder[side] = preferences_.climbsByHand && hand && Climber::rungAt(walker_, *hand);
    }
    return situation;
}

Intent Avatar::read(const input::Input& input, double seconds, bool inMenu) {
    preferences_ = preferencesOf(console_.cvars());
    if (input.controller == input::Controller::Keyboard) preferences_ = {.logsInput = preferences_.logsInput};
    preferences_.bindings = bindings_.layoutOf(input.controller, console_.cvars()).rows;
    input_ = input;
    body_.track(input.head, preferences_);
    if (!std::exchange(gameRan_, false)) {
        body_.holdBack();
        teleporter_.cancel();
    }
    Intent intent = controls_.read(input, preferences_, situation(inMenu), seconds);
    if (controls_.reachedBackpack()) hands_.feel(pulseOf(preferences_.weaponHand));
    console_.run(intent.commands);
    return intent;
}

protocol::PlayerCommand Avatar::move(const Intent& intent, float seconds) {
    const server::Footing& footing = body_.footing();
    protocol::PlayerCommand command = intent.command;
    command.viewAngles = body_.viewAngles();
    crouches_ = (command.buttons & abi::button::kDuck) != 0;
    if (body_.ducks()) command.buttons |= abi::button::kDuck;
    if (!footing.alive) command.buttons &= ~abi::button::kDuck;  // The game waits for all to be let go.

    std::array<std::optional<Vec3>, 2> gripping;
    for (const input::Side side : {input::Left, input::Right}) {
        if (intent.climbs[side]) gripping[side] = gripInMap(side);
    }
    if (const std::optional<input::Side> side = climber_.pull(gripping, walker_, body_))
        hands_.feel(pulseOf(*side));

    const Pose otherHand =
        input_.hands[controls::opposite(preferences_.weaponHand)].aim.value_or(input_.head);
    const Vec3 guide = body_.anglesOf(preferences_.walksByHead ? input_.head : otherHand);
    steering_.steer(command, guide, footing);
    if (input_.controller != input::Controller::Keyboard)
        climber_.steer(command, moveOf(intent.command), guide.y, footing, seconds);

    const Pose pointer = body_.rig().toMap(input_.hands[preferences_.moveStick].aim.value_or(input_.head));
    teleporter_.steer(intent.teleports ? std::optional(pointer) : std::nullopt, footing, seconds, command);
    if (teleporter_.blinks()) body_.refresh();
    return command;
}

protocol::PlayerCommand Avatar::steer(const Intent& intent, double seconds) {
    gameRan_ = true;
    if (!camera_.rig()) body_.turn(intent.turnDegrees);
    smoothTurnDegrees_ = preferences_.snapDegrees == 0 ? intent.turnDegrees : 0;
    if (climber_.grips()) {
        body_.refresh();
    } else {
        body_.walk(static_cast<float>(seconds));
    }
    protocol::PlayerCommand command = move(intent, static_cast<float>(seconds));
    hands_.steer(intent, input_, body_.rig(), seconds, command);
    return command;
}

client::View Avatar::follow(const protocol::Snapshot& snapshot, double seconds) {
    hasCompany_ = !snapshot.members.empty();
    body_.follow(snapshot, crouches_, static_cast<float>(seconds));
    if (body_.wasPutElsewhere()) teleporter_.blink();
    walker_.face(body_.viewAngles());
    camera_.follow(snapshot, input_.head, preferences_.unitsPerMetre);
    narrowView(static_cast<float>(seconds));

    client::View view{.head = rig().toMap(input_.head), .unitsPerMetre = rig().unitsPerMetre};
    hands_.follow(snapshot, body_.rig(), view);
    return view;
}

// The vignette closes quickly and opens slowly, so that it does not flutter with the stick.
void Avatar::narrowView(float seconds) {
    constexpr float kEdgeDegrees = 70;  // Of the widest lenses.
    constexpr float kNarrowestDegrees = 20;
    constexpr float kFullUnitsPerSecond = 150;
    constexpr float kFullDegreesPerSecond = 45;
    const float motion = std::min(glm::length(body_.footing().velocity) / kFullUnitsPerSecond +
                                      std::abs(smoothTurnDegrees_) / seconds / kFullDegreesPerSecond,
                                  1.0f);
    motion_ = std::clamp(motion, motion_ - seconds / 0.4f, motion_ + seconds / 0.1f);

    const Vec3 head = rig().toMap(input_.head).position;
    const float inCamera = camera_.rig() && walker_.look(camera_.origin(), head).share < 1 ? 0 : 1;
    const float clearance = teleporter_.blinks() ? 0 : camera_.rig() ? inCamera : body_.clearance();
    const float narrowing = motion_ * preferences_.vignette;
    const bool isWhole = clearance == 1 && narrowing == 0;
    clearDegrees_ = isWhole ? 180 : glm::mix(kEdgeDegrees, kNarrowestDegrees, narrowing) * clearance;
}

void Avatar::decorate(scene::Scene& scene) {
    hands_.decorate(scene);
    hudClearance_.apply(scene, rig().toMap(input_.head));
    scene.clearDegrees = std::min(scene.clearDegrees, clearDegrees_);
    if (scene.assets) teleporter_.draw(client_.shapes().white, body_.eye(), scene.effects);
}

}  // namespace fl::avatar
