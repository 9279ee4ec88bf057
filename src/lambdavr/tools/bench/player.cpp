#include "lambdavr/tools/bench/player.h"

#include "core/base/text.h"
#include "graphics/gpu/transfer.h"
#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"
#include "lambdavr/tools/bench/stopwatch.h"

namespace fl::bench {
namespace {

constexpr int kFramesPerSecond = 90;

}  // namespace

Screen::Screen(const gpu::Device& device, const render::RendererOptions& settings)
    : device_(device),
      renderer_(device, settings),
      target_(device, {.format = settings.viewFormat,
                       .size = settings.eyeSize,
                       .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                       .layers = 2,
                       .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY}) {}

Cost Screen::draw(const scene::Scene& scene, std::span<const render::Eye> eyes) {
    Cost cost;
    cost.displayMs = millisecondsOf([&] {
        VkCommandBuffer recording = commands_.begin();
        timer_.start(recording);
        gpu::transition(recording, target_, gpu::Use::ColourTarget, gpu::Use::ColourTarget,
                        gpu::Contents::Discard);
        cost.stats = renderer_.record(recording, 0, scene, eyes, target_.view());
        timer_.stop(recording);
        commands_.submit();
    });
    commands_.wait();
    cost.gpuMs = timer_.milliseconds().value_or(0);
    return cost;
}

Image Screen::leftEye() const {
    Image picture = gpu::download(device_, target_, target_.shape().size, gpu::Use::ColourTarget);
    for (Rgba8& pixel : picture.pixels) pixel.a = 255;
    return picture;
}

std::array<render::Eye, 2> eyesOf(const Pose& head) {
    const float half = glm::radians(55.0f);
    const Fov fov{-half, half, half, -half};
    const Vec3 toRight(0.032f * scene::kUnitsPerMetre, 0, 0);
    return {{{head * Pose{.position = -toRight}, fov}, {head * Pose{.position = toRight}, fov}}};
}

frontend::FrameInput Player::tickFor(const Move& move) const {
    frontend::FrameInput tick{.seconds = 1.0 / kFramesPerSecond,
                              .input = frontend::syntheticWearer({.yawDegrees = move.yawDegrees}),
                              .commands = move.commands};
    if (move.fires) tick.input.buttons.hold(input::Button::RightTrigger);
    if (wantsPhotograph_) tick.photograph = [] { return Image(512, 512); };
    return tick;
}

void Player::enter(std::string_view map) {
    constexpr int kOpeningSeconds = 10;
    playUnseen({fl::format("sv_cheats 1; map \"{}\"", map)});
    playUnseen({"god; noclip"});
    for (int frame = 0; frame < kOpeningSeconds * kFramesPerSecond; ++frame) playUnseen({});
    playUnseen({"give item_suit; give weapon_9mmhandgun"});  // Only now, as an opening may take them away.
    for (int frame = 0; frame < kFramesPerSecond; ++frame) playUnseen({});
}

Cost Player::play(const Move& move, Screen& screen) {
    const uint64_t objectsBefore = screen.device().objectsMade();
    const frontend::FrameInput tick = tickFor(move);
    frontend::FrameContent frame;
    const double gameMs = millisecondsOf([&] {
        frame = game_.step(tick);
        screen.renderer().prepare(*frame.scene);
    });
    wantsPhotograph_ = frame.wantsPhotograph;
    Cost cost = screen.draw(*frame.scene, eyesOf(frame.rig.toMap(tick.input.head)));
    cost.gameMs = gameMs;
    cost.objectsMade = screen.device().objectsMade() - objectsBefore;
    return cost;
}

void Player::playUnseen(const Move& move) {
    wantsPhotograph_ = game_.step(tickFor(move)).wantsPhotograph;
}

link::Report Player::report() {
    frontend::FrameInput tick = tickFor({});
    tick.wantsReport = true;
    return *game_.step(tick).report;
}

}  // namespace fl::bench
