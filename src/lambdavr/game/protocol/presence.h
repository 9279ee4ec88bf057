// What other players see of a posture.
#pragma once

#include "goldsrc/world/angles.h"
#include "lambdavr/game/protocol/members.h"
#include "lambdavr/game/protocol/posture.h"

namespace fl::protocol {

inline Presence presenceOf(const Posture& posture, Vec3 origin) {
    Presence presence{.head = {world::orientationOf(posture.headAngles), posture.head - origin},
                      .weaponHand = posture.weaponHand};
    if (const std::optional<Aim>& aim = posture.aim)
        presence.hands[posture.weaponHand] = {world::orientationOf(aim->angles), aim->grip - origin};
    if (const std::optional<Pose>& other = posture.otherHand)
        presence.hands[1 - posture.weaponHand] = {other->orientation, other->position - origin};
    return presence;
}

}  // namespace fl::protocol
