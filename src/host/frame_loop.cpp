#include "host/frame_loop.h"

#include "base/log.h"
#include "gpu/readback.h"
#include "host/dump.h"
#include "host/signals.h"

namespace fl::host {
namespace {

// By then the player has spawned and a map's opening fade is over.
constexpr uint64_t kCommandFrame = 300;

// A software rasteriser takes many times as long with anisotropic filtering.
float anisotropyFor(const gpu::Device& device) {
    return device.properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? 1 : render::Settings{}.anisotropy;
}

Image opaqueRgba(Image stored, VkFormat format) {
    for (Rgba8& pixel : stored.pixels) {
        if (format == VK_FORMAT_B8G8R8A8_UNORM) std::swap(pixel.r, pixel.b);
        pixel.a = 255;
    }
    return stored;
}

}  // namespace

FrameLoop::FrameLoop(Display& display, Diagnostics diagnostics, Path dumpFolder)
    : display_(display),
      diagnostics_(std::move(diagnostics)),
      dumpFolder_(std::move(dumpFolder)),
      format_(display.format()),
      renderer_(display.device(), {.eyeSize = format_.size,
                                   .viewFormat = format_.viewFormat,
                                   .views = format_.views,
                                   .anisotropy = anisotropyFor(display.device()),
                                   .framesInFlight = kFramesInFlight}),
      slots_{Slot(display.device()), Slot(display.device())} {}

FrameLoop::~FrameLoop() {
    display_.device().waitIdle();
}

void FrameLoop::run(const Step& step) {
    for (bool quit = false; !quit && !shouldStop();) {
        const std::optional<DisplayFrame> frame = display_.beginFrame();
        if (!frame) break;
        drawing_ = frame->views.has_value();
        const GameFrame game = step(tickFor(*frame));
        if (framesShown_ + 1 < diagnostics_.drawFrom && !dumpWanted_) {
            ++framesShown_;
        } else if (drawing_) {
            draw(*frame, game);
        } else {
            ++framesHidden_;
        }
        quit = game.quit;
    }
    if (const std::optional<std::string> line = perf_.flush()) logInfo("{}", *line);
    display_.leave();
}

bool FrameLoop::shouldStop() const {
    if (stopSignalled()) return true;
    if (dumpWanted_ && drawing_) return false;  // Its report is on the way from the game thread.
    const Diagnostics& diag = diagnostics_;
    // Hidden frames count only while they last, so that a run ends even if nobody wears the headset.
    return (diag.exitAfterFrames && framesShown_ + (drawing_ ? 0 : framesHidden_) >= *diag.exitAfterFrames) ||
           (diag.exitAfterSeconds && secondsSinceStart() >= *diag.exitAfterSeconds);
}

Tick FrameLoop::tickFor(const DisplayFrame& frame) {
    const uint64_t number = framesShown_ + 1;
    dumpWanted_ |= takeDumpSignal() || number == diagnostics_.dumpFrame;

    Tick tick{.seconds = frame.seconds,
              .input = frame.input,
              .commands = frame.commands,
              .wantsReport = dumpWanted_,
              .photograph = std::exchange(photograph_, {})};
    if (const ImageFormat image = display_.format(); image.views == 1 && frame.views)
        window_ = {IVec2(image.size.width, image.size.height), frame.views->front().fov};
    tick.window = window_;
    diagnostics_.presses.apply(number, tick.input);
    if (number == kCommandFrame) tick.commands += std::exchange(diagnostics_.commands, {});
    return tick;
}

void FrameLoop::followDisplaySize() {
    const VkExtent2D size = display_.format().size;
    if (size.width == format_.size.width && size.height == format_.size.height) return;
    display_.device().waitIdle();
    renderer_.resize(size);
    format_.size = size;
}

void FrameLoop::draw(const DisplayFrame& frame, const GameFrame& game) {
    followDisplaySize();
    const auto slotIndex = static_cast<uint32_t>(framesRecorded_++ % kFramesInFlight);
    Slot& slot = slots_[slotIndex];
    VkCommandBuffer recording = slot.commands.begin();
    if (slot.photograph) photograph_ = std::exchange(slot.photograph, {});
    const Target target = display_.acquire(recording);
    const double gpuMilliseconds = slot.timer.milliseconds().value_or(0);
    const double startSeconds = secondsSinceStart();

    std::array<render::Eye, 2> eyes;
    for (const xr::Side side : {xr::Left, xr::Right}) {
        eyes[side] = {game.rig.toMap((*frame.views)[side].pose), (*frame.views)[side].fov};
    }
    const scene::Scene nothing;
    slot.timer.start(recording);
    renderer_.record(recording, slotIndex, game.scene ? *game.scene : nothing,
                     std::span(eyes).first(format_.views), target.view);
    slot.timer.stop(recording);

    if (game.wantsPhotograph && !photographed_) slot.photograph = recordPhotograph(recording, target);
    photographed_ = game.wantsPhotograph;

    std::vector<gpu::Readback> readbacks;
    for (uint32_t view = 0; dumpWanted_ && game.report && view < format_.views; ++view) {
        readbacks.emplace_back(display_.device(), recording, target.image, format_.size,
                               gpu::Use::ColourTarget, view);
    }
    display_.present(slot.commands, recording);
    if (!game.scene) return;
    ++framesShown_;

    if (diagnostics_.logPerformance) {
        const double now = secondsSinceStart();
        const auto line = perf_.add({now, frame.periodSeconds, (now - startSeconds) * 1000, gpuMilliseconds});
        if (line) logInfo("{}", *line);
    }
    if (readbacks.empty()) return;

    slot.commands.wait();
    Dump dump{framesShown_, game, frame.input};
    for (size_t view = 0; view < readbacks.size(); ++view) {
        dump.eyes.push_back(
            {opaqueRgba(readbacks[view].image(), format_.viewFormat), (*frame.views)[view], eyes[view]});
    }
    writeDump(dumpFolder_, dump);
    dumpWanted_ = false;
}

// This thread neither waits for the copy nor reads it, so an autosave costs the wearer no frame.
std::function<Image()> FrameLoop::recordPhotograph(VkCommandBuffer recording, const Target& target) const {
    const auto readback = std::make_shared<gpu::Readback>(display_.device(), recording, target.image,
                                                          format_.size, gpu::Use::ColourTarget);
    return [readback, format = format_.viewFormat] { return opaqueRgba(readback->image(), format); };
}

double FrameLoop::secondsSinceStart() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
}

}  // namespace fl::host
