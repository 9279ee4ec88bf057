#include "lambdavr/frontend/frames/frame_loop.h"

#include <cmath>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/frontend/diagnostics/signals.h"

namespace fl::frontend {
namespace {

// By then the player has spawned and a map's opening fade is over.
constexpr uint64_t kCommandFrame = 300;

// A software rasteriser takes many times as long with anisotropic filtering.
float anisotropyFor(const gpu::Device& device) {
    return device.properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU
               ? 1
               : render::RendererOptions{}.anisotropy;
}

Fov magnified(const Fov& fov, float times) {
    const auto narrowed = [times](float angle) { return std::atan(std::tan(angle) / times); };
    return {narrowed(fov.left), narrowed(fov.right), narrowed(fov.up), narrowed(fov.down)};
}

}  // namespace

FrameLoop::FrameLoop(Display& display, const DisplaySettings& settings, Diagnostics diagnostics,
                     Path dumpFolder)
    : display_(display),
      diagnostics_(std::move(diagnostics)),
      dumps_(std::move(dumpFolder)),
      format_(display.format()),
      renderer_(display.device(),
                {.eyeSize = format_.size,
                 .viewFormat = format_.viewFormat,
                 .depthFormat = format_.depthFormat,
                 .views = format_.views,
                 .samples = settings.multisample ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT,
                 .anisotropy = anisotropyFor(display.device()),
                 .framesInFlight = kFramesInFlight}),
      menu_(display.device(), format_.viewFormat, kFramesInFlight),
      compositor_(display.device(), format_.viewFormat, kFramesInFlight),
      slots_{Slot(display.device()), Slot(display.device())} {}

FrameLoop::~FrameLoop() {
    display_.device().waitIdle();
}

void FrameLoop::run(const Step& step) {
    while (!game_.quit && !shouldStop()) {
        std::optional<DisplayFrame> frame = display_.beginFrame();
        if (!frame) break;
        drawing_ = frame->views.has_value();
        followDisplay(*frame);
        diagnostics_.presses.apply(framesShown_ + 1, frame->input);
        game_ = step(tickFor(*frame));
        followGame(*frame);
        if (framesShown_ + 1 < diagnostics_.drawFrom && !dumpWanted_) {
            ++framesShown_;
        } else if (drawing_) {
            draw(*frame);
        } else {
            ++framesHidden_;
        }
    }
    if (const std::optional<std::string> line = perf_.flush()) logInfo("{}", *line);
    display_.leave();
    if (!dumps_.finish() && diagnostics_.dumpFrame) fail("frame {} was not dumped", *diagnostics_.dumpFrame);
}

bool FrameLoop::shouldStop() const {
    if (stopSignalled()) return true;
    if (dumpWanted_ && drawing_) return false;  // Its report is on the way from the game thread.
    const Diagnostics& diag = diagnostics_;
    // Hidden frames count only while they last, so that a run ends even if nobody wears the headset.
    return (diag.exitAfterFrames && framesShown_ + (drawing_ ? 0 : framesHidden_) >= *diag.exitAfterFrames) ||
           (diag.exitAfterSeconds && secondsSinceStart() >= *diag.exitAfterSeconds);
}

void FrameLoop::followDisplay(const DisplayFrame& frame) {
    const VkExtent2D size = display_.format().size;
    if (size.width != format_.size.width || size.height != format_.size.height) {
        display_.device().waitIdle();
        renderer_.resize(size);
        format_.size = size;
    }
    if (inWindow() && frame.views) window_ = {IVec2(size.width, size.height), frame.views->front().fov};

    // The lenses hide nothing of a picture that hangs on a screen.
    const bool flat = game_.flatScreen && !inWindow();
    if (frame.hiddenArea) hiddenArea_ = *frame.hiddenArea;
    if (frame.hiddenArea || flat != flatScreen_.has_value())
        renderer_.hide(flat ? render::HiddenArea{} : hiddenArea_);
    if (!flat) flatScreen_.reset();
    if (flat && !flatScreen_) flatScreen_.emplace(frame.input.head);
}

FrameInput FrameLoop::tickFor(const DisplayFrame& frame) {
    const uint64_t number = framesShown_ + 1;
    dumpWanted_ |= takeDumpSignal() || number == diagnostics_.dumpFrame;
    menu_.update(frame, game_, inWindow());

    FrameInput tick{.seconds = frame.seconds,
                    .input = frame.input,
                    .commands = frame.commands,
                    .typed = frame.typed,
                    .pointer = menu_.laser() ? menu_.laser()->pointer : std::nullopt,
                    .covered = frame.covered,
                    .wantsReport = dumpWanted_,
                    .photograph = std::exchange(photograph_, {}),
                    .window = window_};
    if (flatScreen_) {
        tick.input = flatScreen_->steer(frame.input, game_.turnStick, game_.panel ? 0 : frame.seconds);
        if (game_.panel) tick.input.hands[game_.turnStick].stick = frame.input.hands[game_.turnStick].stick;
        tick.window = FlatScreen::window();
    }
    if (number == kCommandFrame) tick.commands += std::exchange(diagnostics_.commands, {});
    return tick;
}

void FrameLoop::followGame(const DisplayFrame& frame) {
    menu_.update(frame, game_, inWindow());
    display_.attendTo(!game_.panel             ? Attention::Game
                      : game_.panel->takesText ? Attention::Text
                                               : Attention::Menu);
    for (const input::Pulse& pulse : game_.pulses) display_.vibrate(pulse);
}

std::array<render::Eye, 2> FrameLoop::eyesInMap(const input::Views& views) const {
    const scene::Scope scope = game_.scene ? game_.scene->scope : scene::Scope{};
    std::array<render::Eye, 2> eyes;
    for (const input::Side side : {input::Left, input::Right}) {
        const input::View view = flatScreen_ ? flatScreen_->view() : views[side];
        eyes[side] = {game_.rig.toMap(view.pose), view.fov};
        if (scope.magnification > 1) eyes[side] = {scope.eye, magnified(view.fov, scope.magnification)};
    }
    return eyes;
}

render::HandMotion FrameLoop::handMotion(const input::Input& input) const {
    render::HandMotion motion;
    for (const input::Side side : {input::Left, input::Right}) {
        const std::optional<Pose>& now = input.hands[side].grip;
        if (now && game_.grips[side]) motion[side] = game_.rig.toMap(*now) * game_.grips[side]->inverse();
    }
    return motion;
}

void FrameLoop::draw(const DisplayFrame& frame) {
    const auto slotIndex = static_cast<uint32_t>(framesRecorded_++ % kFramesInFlight);
    Slot& slot = slots_[slotIndex];
    VkCommandBuffer recording = slot.commands.begin();
    compositor_.begin(slotIndex);
    if (slot.photograph) photograph_ = std::exchange(slot.photograph, {});
    const Target target = display_.acquire(recording);
    const double gpuMilliseconds = slot.timer.milliseconds().value_or(0);
    const double startSeconds = secondsSinceStart();

    const input::Views& views = *frame.views;
    const std::array<render::Eye, 2> eyes = eyesInMap(views);
    const scene::Scene nothing;
    const scene::Scene& scene = game_.scene ? *game_.scene : nothing;
    Extras extras;
    if (flatScreen_) extras.layers.push_back(flatScreen_->layer());
    if (scene.scope.magnification == 1) extras.nearMetres = render::kNearUnits / game_.rig.unitsPerMetre;

    slot.timer.start(recording);
    renderer_.record(recording, slotIndex, scene, std::span(eyes).first(format_.views), target.view,
                     {handMotion(frame.input), frame.gaze, target.depth, target.densityMap});
    menu_.record(recording, slotIndex, target, format_.size, views[input::Left], extras.layers);
    slot.timer.stop(recording);

    const Capturer capturer{display_.device(), recording, target, format_};
    if (game_.wantsPhotograph && !photographed_) slot.photograph = capturer.eye(input::Left);
    photographed_ = game_.wantsPhotograph;

    if (dumpWanted_ && game_.report) {
        slot.dump = Dump{framesShown_ + 1, game_, frame.input, extras.layers, menu_.laser()};
        if (diagnostics_.probe) capturer.paintProbeColours();
        for (uint32_t view = 0; view < format_.views; ++view) {
            slot.dump->eyes.push_back({capturer.eye(view),
                                       capturer.composited(compositor_, view, views[view], extras.layers),
                                       views[view], eyes[view]});
        }
    }
    if (inWindow() && !extras.layers.empty())
        compositor_.record(recording, target.image, target.view, format_.size, views[input::Left],
                           extras.layers);
    display_.present(slot.commands, recording, extras);
    if (!game_.scene) return;
    ++framesShown_;

    if (diagnostics_.logPerformance) {
        const double now = secondsSinceStart();
        const auto line = perf_.add({now, frame.periodSeconds, (now - startSeconds) * 1000, gpuMilliseconds});
        if (line) logInfo("{}", *line);
    }
    if (!slot.dump) return;
    slot.commands.wait();
    dumps_.write(*std::exchange(slot.dump, std::nullopt));
    dumpWanted_ = false;
}

double FrameLoop::secondsSinceStart() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
}

}  // namespace fl::frontend
