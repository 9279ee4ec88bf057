// Records the client library's immediate drawing as quads, so that it is called once for both eyes.
#pragma once

#include "goldsrc/abi/effect_functions.h"
#include "lambdavr/game/client/effects/client_world.h"

namespace fl::client::inline FL_WIDTH {

class Triangles {
public:
    explicit Triangles(const effects::ClientWorld& world) : world_(world) {}

    // Where the quads go. With null, what is drawn is dropped.
    void drawInMap(std::vector<scene::Quad>* quads) { start(quads, false); }
    void drawOnHud(std::vector<scene::Quad>* quads) { start(quads, true); }

    void begin(abi::Primitive primitive);
    void add(Vec3 point);
    void end();

    abi::RenderMode mode = abi::RenderMode::Normal;
    scene::Picture picture;
    Vec4 colour{1};
    float brightness = 1;
    Vec2 uv;
    bool twoSided = false;

private:
    void start(std::vector<scene::Quad>* quads, bool onHud);
    void addFace(size_t first, size_t second, size_t third, size_t fourth);
    void addLine(const scene::Corner& from, const scene::Corner& to);

    const effects::ClientWorld& world_;
    std::vector<scene::Quad>* quads_ = nullptr;
    bool onHud_ = false;
    abi::Primitive primitive_ = abi::Primitive::Triangles;
    std::vector<scene::Corner> corners_;
};

}  // namespace fl::client::inline FL_WIDTH
