// The wearer in the game: controls, body and hands together. Its console command is vr_recentre.
#pragma once

#include "lambdavr/game/avatar/body/camera.h"
#include "lambdavr/game/avatar/body/climber.h"
#include "lambdavr/game/avatar/body/steering.h"
#include "lambdavr/game/avatar/body/teleporter.h"
#include "lambdavr/game/avatar/controls/controls.h"
#include "lambdavr/game/avatar/hands/hands.h"
#include "lambdavr/link/controls/bindings.h"
#include "lambdavr/link/scene/hud_placement.h"

namespace fl::avatar {

class Avatar {
public:
    // Wherever the game places the player, the head starts `glanceDegrees` to the left of the game's
    // direction.
    Avatar(const Surroundings& surroundings, float glanceDegrees);
    Avatar(const Avatar&) = delete;
    Avatar& operator=(const Avatar&) = delete;
    ~Avatar();

    // Call for every tick, paused or not. `seconds` are the wearer's, not the game's.
    Intent read(const input::Input& input, double seconds, bool inMenu);

    // These three go round each frame that the game runs: before the server, after it, and after the client.
    protocol::PlayerCommand steer(const Intent& intent, double seconds);
    client::View follow(const protocol::Snapshot& snapshot, double seconds);
    void decorate(scene::Scene& scene);

    controls::Layout layout() const {
        return {input_.controller, preferences_.weaponHand, preferences_.moveStick, preferences_.bindings};
    }
    scene::Rig rig() const { return camera_.rig().value_or(body_.rig()); }
    std::vector<input::Pulse> takePulses() { return hands_.takePulses(); }
    void remember(saves::Sections& sections) const { hands_.remember(sections); }
    void recall(const saves::Sections& sections) { hands_.recall(sections); }

private:
    void recentre();
    std::optional<Vec3> gripInMap(input::Side side) const;
    Situation situation(bool inMenu) const;
    protocol::PlayerCommand move(const Intent& intent, float seconds);
    void narrowView(float seconds);

    console::Console& console_;
    client::Client& client_;
    server::Walker& walker_;
    controls::Bindings bindings_;
    Preferences preferences_;
    Controls controls_;
    Body body_;
    Steering steering_;
    Climber climber_;
    Teleporter teleporter_{walker_};
    Camera camera_;
    hands::Hands hands_;
    scene::HudClearance hudClearance_;

    input::Input input_;
    bool gameRan_ = true;  // Since the last tick was read.
    bool crouches_ = false;
    bool hasCompany_ = false;
    float smoothTurnDegrees_ = 0;
    float motion_ = 0;  // Up to 1: how much the view moves while the wearer does not.
    float clearDegrees_ = 180;
};

}  // namespace fl::avatar
