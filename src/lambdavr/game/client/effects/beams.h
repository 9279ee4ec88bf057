// Lasers, lightning, smoke trails and shock waves.
#pragma once

#include <deque>

#include "lambdavr/game/client/effects/client_world.h"
#include "lambdavr/game/client/effects/ribbons.h"

namespace fl::effects::inline FL_WIDTH {

// A fixed point, or if `entity` is not 0 that entity or its attachment.
struct BeamEnd {
    Vec3 point;
    int entity = 0;
};

struct BeamStyle {
    int model = 0;
    int frame = 0;
    float frameRate = 0;
    float life = 0;   // 0 is for ever.
    float width = 0;  // To each side.
    float amplitude = 0;
    Vec3 colour{1};
    float brightness = 1;
    float speed = 0;  // Of the picture along it, in repeats a second.
};

class Beams {
public:
    explicit Beams(ClientWorld& world) : world_(world) {}

    // Null if there is no room or the model is no sprite. A round one spreads from `start`, in a second by as
    // much as `end` is higher.
    abi::Beam* add(abi::BeamShape shape, const BeamEnd& start, const BeamEnd& end, const BeamStyle& style);

    // Ends those that are tied to the entity.
    void kill(int entity);

    // Once a frame, when the attachments are in place.
    void draw(std::vector<scene::Quad>& quads);

    // A beam entity of the server's.
    void drawEntity(const abi::EntityState& entity, float opacity, std::vector<scene::Quad>& quads);

    void clear();

private:
    struct TrailPoint {
        Vec3 point;
        float time;
    };

    struct Slot {
        abi::Beam beam{};
        bool live = false;
        std::deque<TrailPoint> trail;
    };

    bool findEnds(abi::Beam& beam);
    void drawShape(const abi::Beam& beam, std::vector<scene::Quad>& quads);
    void makeLine(const abi::Beam& beam, Vec4 tint);
    void makeCircle(const abi::Beam& beam, Vec4 tint, Vec3 centre, Vec3 first, Vec3 second);
    void makeWave(const abi::Beam& beam, Vec4 tint);
    bool drawTrail(Slot& slot, std::vector<scene::Quad>& quads);
    void roughen(std::span<float> offsets, float reach);
    float scrollOf(const abi::Beam& beam) const { return glm::fract(world_.time * beam.speed); }

    ClientWorld& world_;
    std::array<Slot, 128> slots_;  // The library keeps pointers to their beams.
    std::vector<Knot> knots_;
    std::vector<Rung> rungs_;
};

}  // namespace fl::effects::inline FL_WIDTH
