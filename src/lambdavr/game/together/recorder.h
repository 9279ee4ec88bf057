// A guest's body and hands. What they ask is answered by the replica. What they do happens there at once, and
// is written into the next command.
#pragma once

#include <utility>

#include "lambdavr/game/server/arms.h"
#include "lambdavr/game/server/replica.h"
#include "lambdavr/game/server/walker.h"

namespace fl::together {

class Recorder final : public server::Walker, public server::Arms {
public:
    explicit Recorder(server::Replica& replica) : replica_(replica) {}

    protocol::NumberedCommand next;
    bool isOpen = false;  // Otherwise there will be no command, and so nothing may be done.
    server::Outcome outcome;

    server::Footing footing() const override { return walker_.footing(); }
    std::optional<server::Ladder> ladderNear(Vec3 point, float reach) const override {
        return walker_.ladderNear(point, reach);
    }
    Sight look(Vec3 from, Vec3 to) const override { return walker_.look(from, to); }
    float headroom(float most) const override { return walker_.headroom(most); }
    Vec3 foreseeWalk(Vec2 goal, float drop) const override { return walker_.foreseeWalk(goal, drop); }

    Vec2 slide(Vec2 offset, Vec2 pace) override;
    Vec3 haul(Vec3 offset) override;
    void fastForwardTo(Vec2 goal, uint16_t buttons, Arrival arrival) override;
    void face(Vec3 /*viewAngles*/) override {}

    std::optional<server::Contact> trace(Vec3 start, Vec3 end) const override {
        return arms_.trace(start, end);
    }
    Vec3 clearMuzzle(Vec3 head, Vec3 grip, Vec3 muzzle) const override {
        return arms_.clearMuzzle(head, grip, muzzle);
    }
    std::vector<server::Reachable> reachable(Vec3 head, Vec3 hand, float radius,
                                             const server::UseRules& rules) const override {
        return arms_.reachable(head, hand, radius, rules);
    }
    Vec3 wayOutOfWalls(Vec3 head, Vec3 grip, Vec3 tip) const override {
        return arms_.wayOutOfWalls(head, grip, tip);
    }
    std::vector<server::Item> itemsAround(Vec3 centre, float radius,
                                          const std::vector<std::string>& classes) const override {
        return arms_.itemsAround(centre, radius, classes);
    }
    std::optional<server::Item> itemOf(server::EntityHandle entity) const override {
        return arms_.itemOf(entity);
    }
    bool hasWayTo(Vec3 head, Vec3 point) const override { return arms_.hasWayTo(head, point); }
    bool standsOnTrain() const override { return arms_.standsOnTrain(); }
    bool carries(std::string_view className) const override { return arms_.carries(className); }

    void pose(const server::Posture& posture) override;
    server::Outcome takeOutcome() override { return std::exchange(outcome, {}); }
    bool collect(server::EntityHandle item) override;

private:
    // Returns how far that moved the player.
    Vec3 run(const protocol::NumberedCommand& part);

    server::Replica& replica_;
    server::Walker& walker_ = replica_.walker();
    server::Arms& arms_ = replica_.arms();
};

}  // namespace fl::together
