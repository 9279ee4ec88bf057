#include "lambdavr/frontend/frames/frame_loop.h"

#include <cmath>
#include <numeric>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/frontend/diagnostics/signals.h"
#include "lambdavr/frontend/frames/stage_motion.h"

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

VkSampleCountFlags sampleCountsIn(const QualityChoices& choices) {
    return std::accumulate(choices.samples.begin(), choices.samples.end(), 0);
}

}  // namespace

FrameLoop::FrameLoop(Display& display, const DisplaySettings& settings, Diagnostics diagnostics,
                     Path dumpFolder)
    : display_(display),
      diagnostics_(std::move(diagnostics)),
      dumps_(std::move(dumpFolder)),
      format_(display.format()),
      settings_(settings),
      governor_(choices(), settings.governorMemory),
      renderer_(display.device(), {.eyeSize = format_.size,
                                   .viewFormat = format_.viewFormat,
                                   .depthFormat = format_.depthFormat,
                                   .views = format_.views,
                                   .samples = sampleCountsIn(governor_.choices()),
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
        followSettings();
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
            lastRig_.reset();
        }
    }
    if (const std::optional<std::string> line = perf_.flush()) logInfo("{}", *line);
    display_.leave();
    for (Slot& slot : slots_) {
        if (!slot.forOnlooker.screenshot) continue;
        slot.commands.wait();
        onlooker_.deliver(std::exchange(slot.forOnlooker, {}));
    }
    if (!dumps_.finish() && diagnostics_.dumpFrame) fail("frame {} was not dumped", *diagnostics_.dumpFrame);
}

bool FrameLoop::shouldStop() const {
    if (stopSignalled()) return true;
    if (dumpWanted_ && drawing_) return false;  // Its report is on the way from the session's thread.
    const Diagnostics& diag = diagnostics_;
    // Hidden frames count only while they last, so that a run ends even if nobody wears the headset.
    return (diag.exitAfterFrames && framesShown_ + (drawing_ ? 0 : framesHidden_) >= *diag.exitAfterFrames) ||
           (diag.exitAfterSeconds && secondsSinceStart() >= *diag.exitAfterSeconds);
}

QualityChoices FrameLoop::choices() const {
    return choicesFor(settings_, {.sampleCounts = render::sampleCountsOf(display_.device()),
                                  .showsInset = !inWindow() && !flatScreen_,
                                  .hasDeadline = display_.hasDeadline(),
                                  .ownRefreshHz = display_.ownRefreshHz()});
}

void FrameLoop::followSettings() {
    // The lenses hide nothing of a picture that hangs on a screen.
    const bool flat = game_.flatScreen && !inWindow();
    const bool flatChanged = flat != flatScreen_.has_value();
    if (flatChanged) {
        renderer_.hide(flat ? render::HiddenArea{} : hiddenArea_);
        flatScreen_ = flat ? std::optional(FlatScreen(head_)) : std::nullopt;
    }
    if (game_.display && (flatChanged || *game_.display != settings_)) {
        settings_ = *game_.display;
        display_.apply(settings_);
        if (QualityChoices wanted = choices(); wanted != governor_.choices()) {
            const bool samplesChanged = wanted.samples != governor_.choices().samples;
            governor_ = Governor(std::move(wanted), framesShown_ <= 1 ? settings_.governorMemory : "");
            if (samplesChanged) remakeTargets();
        }
    }
    renderer_.adjust(settings_.brightness, settings_.crispTextures);
    onlooker_.mirror(settings_.mirrored && display_.isWorn());
    display_.askForRate(governor_.quality().refreshHz);
}

void FrameLoop::remakeTargets() {
    display_.device().waitIdle();
    format_.size = display_.format().size;
    renderer_.change(format_.size, sampleCountsIn(governor_.choices()));
}

void FrameLoop::followDisplay(const DisplayFrame& frame) {
    const VkExtent2D size = display_.format().size;
    if (size.width != format_.size.width || size.height != format_.size.height) remakeTargets();
    if (inWindow() && frame.views) window_ = {IVec2(size.width, size.height), frame.views->front().fov};

    head_ = frame.input.head;
    if (frame.hiddenArea) hiddenArea_ = *frame.hiddenArea;
    if (frame.hiddenArea && !flatScreen_) renderer_.hide(hiddenArea_);
    if (frame.recentred) lastRig_.reset();
    if (frame.recentred && flatScreen_) flatScreen_->hangBefore(head_);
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
    if (const std::optional<std::string> memory = governor_.takeMemory())
        tick.commands += fl::format("{} \"{}\"\n", kGovernorMemoryVariable, *memory);
    if (number == kCommandFrame) tick.commands += std::exchange(diagnostics_.commands, {});
    return tick;
}

void FrameLoop::followGame(const DisplayFrame& frame) {
    menu_.update(frame, game_, inWindow());
    display_.attendTo(!game_.panel             ? Attention::Game
                      : game_.panel->takesText ? Attention::Text
                                               : Attention::Menu);
    for (const input::Pulse& pulse : game_.pulses) display_.vibrate(pulse);

    if (!game_.panel) return;
    const menu::ClipboardUse& use = game_.panel->clipboard;
    if (std::exchange(clipboardUses_, use.count) >= use.count) return;
    use.copied.empty() ? display_.paste() : display_.copy(use.copied);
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

void FrameLoop::govern(Slot& slot, double gpuMilliseconds, const DisplayFrame& frame) {
    if (slot.quality && gpuMilliseconds > 0) {
        const auto line = governor_.add({*slot.quality, gpuMilliseconds, frame.periodSeconds});
        if (line) logInfo("{}", *line);
    }
    // Under its own menu the runtime changes the rate, and takes more of the GPU.
    const bool telling = game_.scene && game_.scene->assets && !frame.covered;
    slot.quality = telling ? std::optional(governor_.quality()) : std::nullopt;
}

Extras FrameLoop::layOut(const DisplayFrame& frame, const scene::Scene& scene, const Quality& quality) const {
    Extras extras{.size = render::shrunk(format_.size, quality.scale)};
    if (quality.inset) {
        const auto worn = [&](const input::View& view) {
            return render::Eye{game_.rig.toMap(view.pose), view.fov};
        };
        const std::array eyes{worn(frame.views->front()), worn(frame.views->back())};
        extras.inset = render::placeInset(extras.size, eyes, frame.gaze, scene.hud);
        extras.size = extras.inset->surroundSize();
    }
    if (flatScreen_) extras.layers.push_back(flatScreen_->layer());
    if (scene.scope.magnification == 1) {
        extras.nearMetres = render::kNearUnits / game_.rig.unitsPerMetre;
        if (lastRig_) extras.stageMotion = stageMotion(*lastRig_, game_.rig, frame.input.head);
    }
    return extras;
}

Dump FrameLoop::dumpOf(const DisplayFrame& frame, const Extras& extras, const Capturer& eyes,
                       const Target& inset) {
    Dump dump{framesShown_ + 1, game_, frame.input, extras.layers, menu_.laser(), extras.inset};
    const Capturer sharp{eyes.device,
                         eyes.recording,
                         inset,
                         {extras.inset ? extras.inset->size : VkExtent2D{}, format_.viewFormat}};
    if (diagnostics_.probe) eyes.paintProbeColours();
    if (diagnostics_.probe && extras.inset) sharp.paintProbeColours();

    const input::Views& views = *frame.views;
    const VkExtent2D fullSize = extras.inset ? extras.inset->fullSize : extras.size;
    for (uint32_t view = 0; view < format_.views; ++view) {
        Canvases canvases;
        dump.eyes.push_back({eyes.eye(view), extras.inset ? sharp.withAlpha(view) : nullptr,
                             extras.layers.empty()
                                 ? nullptr
                                 : eyes.layers(compositor_, fullSize, views[view], extras.layers, canvases),
                             views[view], eyesInMap(views)[view]});
    }
    return dump;
}

void FrameLoop::draw(const DisplayFrame& frame) {
    const auto slotIndex = static_cast<uint32_t>(framesRecorded_++ % kFramesInFlight);
    Slot& slot = slots_[slotIndex];
    VkCommandBuffer recording = slot.commands.begin();
    compositor_.begin(slotIndex);
    if (slot.photograph) photograph_ = std::exchange(slot.photograph, {});
    onlooker_.deliver(std::exchange(slot.forOnlooker, {}));
    const double gpuMilliseconds = slot.timer.milliseconds().value_or(0);
    govern(slot, gpuMilliseconds, frame);

    const Quality quality = governor_.quality();
    const Target target = display_.acquire(recording);
    const Target inset = quality.inset ? display_.acquireInset(recording) : Target{};
    const double startSeconds = secondsSinceStart();

    const input::Views& views = *frame.views;
    const std::array<render::Eye, 2> eyes = eyesInMap(views);
    const scene::Scene nothing;
    const scene::Scene& scene = game_.scene ? *game_.scene : nothing;
    Extras extras = layOut(frame, scene, quality);
    lastRig_ = game_.rig;

    render::HeadsetFrame headset{.hands = handMotion(frame.input),
                                 .size = extras.size,
                                 .samples = static_cast<VkSampleCountFlagBits>(quality.samples),
                                 .depth = target.depth,
                                 .inset = extras.inset,
                                 .insetTarget = inset.view,
                                 .insetDepth = inset.depth};
    if (settings_.foveation != Foveation::Off && !quality.inset) {
        headset.coarseAround = frame.gaze.value_or(Vec3(0, 0, -1));
        if (quality.scale == 1)
            headset.densityMap = target.densityMap;  // It is laid out for the whole image.
    }
    slot.timer.start(recording);
    renderer_.record(recording, slotIndex, scene, std::span(eyes).first(format_.views), target.view, headset);
    menu_.record(recording, slotIndex, target, extras.size, views[input::Left], extras.layers);
    slot.timer.stop(recording);

    const Capturer capturer{
        display_.device(), recording, target, {extras.size, format_.viewFormat, format_.views}};
    if (game_.wantsPhotograph && !photographed_) slot.photograph = capturer.eye(input::Left);
    photographed_ = game_.wantsPhotograph;
    slot.forOnlooker = onlooker_.record(capturer, compositor_, frame, extras.layers, game_.screenshot);
    if (dumpWanted_ && game_.report) slot.dump = dumpOf(frame, extras, capturer, inset);
    if (inWindow() && !extras.layers.empty()) {
        compositor_.record(recording, target.image, target.view, format_.size, VK_ATTACHMENT_LOAD_OP_LOAD,
                           views[input::Left], extras.layers);
    }
    display_.present(slot.commands, recording, extras);
    if (!game_.scene) return;
    ++framesShown_;

    if (diagnostics_.logPerformance || display_.hasDeadline()) {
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
