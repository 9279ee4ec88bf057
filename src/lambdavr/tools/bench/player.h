// Steps the whole game as --headless does, draws both eyes, and times each side.
#pragma once

#include "graphics/gpu/commands.h"
#include "graphics/gpu/texture.h"
#include "graphics/gpu/timer.h"
#include "lambdavr/frontend/render/renderer.h"
#include "lambdavr/frontend/session.h"

namespace fl::bench {

// What the wearer does in one frame.
struct Move {
    std::string commands;
    float yawDegrees = 0;
    bool fires = false;
};

struct Cost {
    double gameMs = 0;     // All that the game thread does.
    double displayMs = 0;  // Culling, recording and submitting.
    double gpuMs = 0;
    render::FrameStats stats;
    uint64_t objectsMade = 0;

    double cpuMs() const { return gameMs + displayMs; }
};

// A renderer and the eyes' images.
class Screen {
public:
    Screen(const gpu::Device& device, const render::RendererOptions& settings);

    // Waits for the GPU.
    Cost draw(const scene::Scene& scene, std::span<const render::Eye> eyes);
    Image leftEye() const;

    const gpu::Device& device() const { return device_; }
    render::Renderer& renderer() { return renderer_; }

private:
    const gpu::Device& device_;
    render::Renderer renderer_;
    gpu::Texture target_;
    gpu::Timer timer_{device_};
    gpu::Commands commands_{device_};
};

// Both eyes of a head in the map: 110 degrees each way, and 64 mm apart.
std::array<render::Eye, 2> eyesOf(const Pose& head);

class Player {
public:
    Player(const goldsrc::FileSystem& files, const frontend::Options& options) : game_(files, options) {}

    // Starts a map with a suit and a pistol, unharmed by monsters and walls, and plays until its fade is
    // over.
    void enter(std::string_view map);

    // One frame of 1/90 s.
    Cost play(const Move& move, Screen& screen);
    void playUnseen(const Move& move);

    link::Report report();
    int gameProcessId() const { return game_.gameProcessId(); }

private:
    frontend::FrameInput tickFor(const Move& move) const;

    frontend::Session game_;
    bool wantsPhotograph_ = false;
};

}  // namespace fl::bench
