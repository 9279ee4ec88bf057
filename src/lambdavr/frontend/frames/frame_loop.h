// The display thread: draws the game's newest scene from the newest poses, once for each frame of the
// display.
#pragma once

#include <chrono>

#include "graphics/gpu/timer.h"
#include "lambdavr/frontend/diagnostics/perf_log.h"
#include "lambdavr/frontend/display/flat_screen.h"
#include "lambdavr/frontend/display/governor.h"
#include "lambdavr/frontend/frames/compositor.h"
#include "lambdavr/frontend/frames/dump.h"
#include "lambdavr/frontend/frames/frame_content.h"
#include "lambdavr/frontend/frames/menu_layers.h"
#include "lambdavr/frontend/frames/onlooker.h"
#include "lambdavr/frontend/render/renderer.h"

namespace fl::frontend {

class FrameLoop {
public:
    FrameLoop(Display& display, const DisplaySettings& settings, Diagnostics diagnostics, Path dumpFolder);
    FrameLoop(const FrameLoop&) = delete;
    FrameLoop& operator=(const FrameLoop&) = delete;
    ~FrameLoop();

    // For the session's thread: does the slow part of showing a scene that has new assets.
    void prepare(const scene::Scene& scene) { renderer_.prepare(scene); }

    // Until the display closes, the game quits, a signal comes, or the diagnostics say so.
    void run(const Step& step);

private:
    using Clock = std::chrono::steady_clock;

    static constexpr uint32_t kFramesInFlight = 2;

    struct Slot {
        explicit Slot(const gpu::Device& device) : timer(device), commands(device) {}

        gpu::Timer timer;
        gpu::Commands commands;
        std::optional<Quality> quality;  // Of the frame that was timed, if the governor is to hear of it.

        // The commands write into these, which must therefore outlast a frame that throws.
        Capture photograph;
        Onlooker::Pictures forOnlooker;
        std::optional<Dump> dump;
    };

    bool inWindow() const { return format_.views == 1; }
    bool shouldStop() const;
    FrameInput tickFor(const DisplayFrame& frame);
    QualityChoices choices() const;
    void followSettings();
    void remakeTargets();
    void followDisplay(const DisplayFrame& frame);
    void followGame(const DisplayFrame& frame);
    void govern(Slot& slot, double gpuMilliseconds, const DisplayFrame& frame);
    void draw(const DisplayFrame& frame);
    Extras layOut(const DisplayFrame& frame, const scene::Scene& scene, const Quality& quality) const;
    Dump dumpOf(const DisplayFrame& frame, const Extras& extras, const Capturer& eyes, const Target& inset);
    std::array<render::Eye, 2> eyesInMap(const input::Views& views) const;
    render::HandMotion handMotion(const input::Input& input) const;
    double secondsSinceStart() const;

    Display& display_;
    Diagnostics diagnostics_;
    DumpWriter dumps_;
    ImageFormat format_;
    DisplaySettings settings_;
    std::optional<FlatScreen> flatScreen_;
    Governor governor_;
    render::Renderer renderer_;
    MenuLayers menu_;
    Compositor compositor_;
    std::array<Slot, kFramesInFlight> slots_;
    Onlooker onlooker_;
    PerfLog perf_;

    FrameContent game_;  // The newest.
    render::HiddenArea hiddenArea_;
    Pose head_;
    std::optional<scene::Rig> lastRig_;  // Of the frame before, if that was drawn.

    Clock::time_point start_ = Clock::now();
    uint64_t framesShown_ = 0;   // Those that showed the game.
    uint64_t framesHidden_ = 0;  // Those that the display did not want.
    uint64_t framesRecorded_ = 0;
    Capture photograph_;         // For the next tick.
    bool photographed_ = false;  // Since the game began to ask.
    bool dumpWanted_ = false;
    uint32_t clipboardUses_ = 0;
    std::optional<scene::Window> window_;  // As it was when it last showed.
    bool drawing_ = false;
};

}  // namespace fl::frontend
