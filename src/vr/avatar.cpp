#include "vr/avatar.h"

#include "console/console.h"

namespace fl::vr {

Avatar::Avatar(const Surroundings& surroundings, float glanceDegrees)
    : console_(surroundings.console), body_(glanceDegrees), hands_(surroundings) {
    defineSettings(console_.cvars());
}

Intent Avatar::read(const xr::Input& input, double seconds, bool inMenu) {
    settings_ = settingsOf(console_.cvars());
    input_ = input;
    body_.track(input.head);
    Intent intent = controls_.read(input, settings_, {.inMenu = inMenu}, seconds);
    console_.run(intent.commands);
    return intent;
}

protocol::PlayerCommand Avatar::steer(const Intent& intent, double seconds) {
    body_.turn(intent.turnDegrees);
    protocol::PlayerCommand command = intent.command;
    command.viewAngles = body_.viewAngles();
    hands_.steer(intent, input_, rig(), seconds, command);
    return command;
}

client::View Avatar::follow(const protocol::Snapshot& snapshot, double seconds) {
    body_.follow(snapshot.player, seconds);
    client::View view{.head = rig().toMap(input_.head), .unitsPerMetre = rig().unitsPerMetre};
    hands_.follow(snapshot, rig(), view);
    return view;
}

void Avatar::decorate(scene::Scene& scene) {
    hands_.decorate(scene);
}

}  // namespace fl::vr
