// Draws the surfaces whose picture would change, and hands each finished frame to its screen.
#pragma once

#include <deque>

#include "glassd/daemon/backdrop.h"
#include "glassd/daemon/scene.h"
#include "glassd/daemon/screen.h"
#include "graphics/gpu/commands.h"

namespace fl::glassd {

// A frame is record(), then run() on the worker, then present(). Between record() and present(), and during
// dump(), only healthy() and owes() may be called.
class Painter {
public:
    struct Frame {
        bool shown = false;
        std::optional<double> glassMs;  // On the GPU, like the next.
        std::optional<double> roomMs;
        bool roomUpdated = false;
    };

    // Without `runtime` there are no overlays.
    Painter(const Options& options, const gpu::Device& device, const steamvr::Runtime* runtime,
            Backdrop& backdrop, const Scene& scene);

    // The scene has a new spec.
    void follow();
    void redrawAll();
    void stand(size_t surface, const std::optional<steamvr::Presentation>& where) {
        easels_[surface].screen->stand(where);
    }

    // `motionTime` is on the glass's clock. Unless `showing`, only a new or newly settled layout is drawn.
    bool wantsFrame(double now, double motionTime, bool showing) const;

    // False if there is nothing to run.
    bool record(double now, double motionTime, bool showing);
    void run();

    // These three throw Temporary when overlays have been lost too often.
    Frame present(double now);
    void tend(double now);
    void loseAll(double now);

    // Some surface's screen does not show its layout yet.
    bool owes() const;
    bool healthy() const;

    // Writes the pictures whose path is not empty. Waits for the GPU.
    void dump(const Path& surfaceFolder, const Path& roomFile) const;

private:
    struct Easel {
        std::string name;
        std::unique_ptr<Screen> screen;
        bool owed = true;
        bool stale = false;
        bool moving = false;  // When it was last drawn, like the next three.
        bool blank = false;
        glass::Picture picture;
        glass::Viewpoint viewpoint;
    };

    Easel makeEasel(const std::string& name) const;
    bool wantsFrame(size_t index, double now, double motionTime, bool showing) const;
    void lose(Easel& easel, const char* cause, double now);

    const Options& options_;
    const gpu::Device& device_;
    const steamvr::Runtime* runtime_;
    Backdrop& backdrop_;
    const Scene& scene_;

    glass::Renderer renderer_;
    glass::Room room_;
    std::vector<Easel> easels_;  // One for each surface.
    glass::Description followed_;
    std::deque<double> losses_;

    std::vector<size_t> inFlight_;
    bool roomInFlight_ = false;
    gpu::Timer timer_;
    gpu::Commands commands_;
};

}  // namespace fl::glassd
