// What the client's bullets, shells and lights collide with: the world and the entities in sight, but for the
// player's own. A "body" is a place in their list, where the world is the first.
#pragma once

#include "goldsrc/world/trace.h"
#include "lambdavr/game/client/effects/client_world.h"

namespace fl::effects::inline FL_WIDTH {

class Solids {
public:
    explicit Solids(ClientWorld& world) : world_(world) {}

    // Null if there is no such body. It lasts until the next frame.
    abi::MoveBody* body(int index);

    // `flags` are bits of abi::move_trace.
    abi::MoveTrace trace(Vec3 start, Vec3 end, int flags, abi::PlayerHull hull = abi::PlayerHull::Point,
                         int ignoredBody = -1, abi::PlayerMove::BodyFilter ignores = nullptr);

    // Other players stop nothing but between these two. One of them may be spared, by their entity.
    void addPlayers(int spared) { spared_ = spared; }
    void removePlayers() { spared_.reset(); }

    // Null if the line meets none of that body's faces.
    const goldsrc::MapTexture* textureAlong(int index, Vec3 start, Vec3 end);

    // One of abi::contents.
    int contentsAt(Vec3 point) const;

    // The brush entity whose liquid `point` is in, or null.
    const abi::ClientEntity* liquidAt(Vec3 point) const;

private:
    void gather();

    ClientWorld& world_;
    int frame_ = 0;  // Of the list. Most frames trace nothing, and make none.
    libraries::SharedVector<abi::MoveBody> bodies_;
    std::optional<int> spared_;
};

// `model` is a brush model.
world::BrushModel brushOf(const abi::Model& model, Vec3 origin, Vec3 angles);

}  // namespace fl::effects::inline FL_WIDTH
