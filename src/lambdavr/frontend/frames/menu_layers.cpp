#include "lambdavr/frontend/frames/menu_layers.h"

#include <algorithm>
#include <cmath>

#include "graphics/gpu/transfer.h"
#include "lambdavr/link/controls/control_table.h"

namespace fl::frontend {
namespace {

constexpr Vec2 kScreenMetres(menu::kPanelWidthMetres, menu::kPanelHeightMetres);
constexpr float kBeamWidthMetres = 0.006f;
constexpr float kDotMetres = 0.022f;

// White, and so the same in either order of channels. `coverage` takes points from -1 to 1, y down.
gpu::Texture makeWhite(gpu::Uploader& uploader, VkFormat format, float (*coverage)(Vec2)) {
    constexpr int kSide = 32;
    Image image(kSide, kSide);
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            const float alpha = coverage((Vec2(x, y) + 0.5f) * (2.0f / kSide) - 1.0f);
            image.at(x, y) = scene::packedTint(Vec4(alpha));
        }
    }
    return uploader.texture({.format = format,
                             .size = {kSide, kSide},
                             .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT},
                            image.bytes());
}

// Square to the view, and as large as fits.
Pose screenInWindow(const input::View& view) {
    constexpr float kMargin = 1.08f;
    const Vec2 distances = kScreenMetres * 0.5f / Vec2(std::tan(view.fov.right), std::tan(view.fov.up));
    return view.pose * Pose{.position = {0, 0, -kMargin * std::max(distances.x, distances.y)}};
}

}  // namespace

MenuLayers::MenuLayers(const gpu::Device& device, VkFormat format, uint32_t framesInFlight)
    : device_(device),
      painter_(device, format, framesInFlight),
      screen_(device, {.format = format,
                       .size = {menu::kPanelWidth, menu::kPanelHeight},
                       .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                                VK_IMAGE_USAGE_TRANSFER_SRC_BIT}),
      backdrops_(framesInFlight) {
    gpu::Uploader uploader(device);
    // The beam fades toward the screen, where it would hide what it points at.
    beam_ = makeWhite(uploader, format, [](Vec2 at) { return (1 - at.x * at.x) * (0.55f + 0.4f * at.y); });
    dot_ = makeWhite(uploader, format,
                     [](Vec2 at) { return 1 - glm::smoothstep(0.55f, 0.9f, glm::length(at)); });
    uploader.finish();
}

void MenuLayers::update(const DisplayFrame& frame, const FrameContent& game, bool inWindow) {
    const std::shared_ptr<const menu::Panel> before =
        std::exchange(panel_, game.panel ? game.panel : game.banner);
    const bool opened = !before || (panel_ && before->isBanner != panel_->isBanner);
    laser_.reset();
    showsLaser_ = false;
    if (!game.panel) {
        scene_ = nullptr;
        backdropIsStale_ = false;
        if (panel_) placeBanner(frame, opened, inWindow);
        return;
    }

    head_ = frame.input.head.position;
    const bool moves = opened || frame.recentred || outOfSight(pose_, frame.input.head);
    if (inWindow && frame.views) {
        pose_ = screenInWindow(frame.views->front());
    } else if (moves) {
        pose_ = screenBefore(frame.input.head, menu::kPanelDistanceMetres);
    }

    const bool overLevel = game.scene && game.scene->assets && !game.flatScreen;
    const std::shared_ptr<const scene::Scene> behind = overLevel ? game.scene : nullptr;
    // Frosting a game that goes on, anew in each frame, would cost more than the menu is worth.
    const bool changed =
        game.neverPauses && behind && scene_ ? behind->assets != scene_->assets : behind != scene_;
    backdropIsStale_ |= opened || (moves && !inWindow) || changed;
    scene_ = behind;

    const auto& hands = frame.input.hands;
    const input::Side side =
        hands[game.weaponHand].aim ? game.weaponHand : controls::opposite(game.weaponHand);
    if (const std::optional<Pose> aim = inWindow ? frame.mouse : hands[side].aim)
        laser_ = shine(*aim, pose_, kScreenMetres);
    showsLaser_ = laser_ && !inWindow;
}

// It trails the head, as one that was fixed to it would be hard to read.
void MenuLayers::placeBanner(const DisplayFrame& frame, bool appears, bool inWindow) {
    constexpr float kSharePerSecond = 2;
    const Pose goal = inWindow && frame.views ? screenInWindow(frame.views->front())
                                              : screenBefore(frame.input.head, menu::kPanelDistanceMetres);
    const float share =
        appears || inWindow ? 1 : std::min(kSharePerSecond * static_cast<float>(frame.seconds), 1.0f);
    pose_ = {glm::slerp(pose_.orientation, goal.orientation, share),
             glm::mix(pose_.position, goal.position, share)};
}

void MenuLayers::frostEye(VkCommandBuffer commands, uint32_t slot, const Target& eyes, VkExtent2D eyeSize,
                          const input::View& leftEye) {
    if (!scene_) return painter_.setBackdrop(commands, slot, {.panel = pose_});

    gpu::Texture& backdrop = backdrops_[slot];
    if (backdrop.shape().size.width != eyeSize.width || backdrop.shape().size.height != eyeSize.height) {
        backdrop = {device_,
                    {.format = screen_.shape().format,
                     .size = eyeSize,
                     .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT}};
    }
    copyImage(commands, eyes.image, gpu::Use::ColourTarget, input::Left, backdrop, gpu::Use::Sampled,
              eyeSize);
    painter_.setBackdrop(commands, slot, {backdrop.view(), leftEye.pose, leftEye.fov, pose_});
}

void MenuLayers::record(VkCommandBuffer commands, uint32_t slot, const Target& eyes, VkExtent2D eyeSize,
                        const input::View& leftEye, std::vector<Layer>& layers) {
    if (!panel_) return;
    if (std::exchange(backdropIsStale_, false)) {
        frostEye(commands, slot, eyes, eyeSize, leftEye);
        painted_ = nullptr;
    }
    if (std::exchange(painted_, panel_) != panel_) {
        gpu::transition(commands, screen_, gpu::Use::Sampled, gpu::Use::ColourTarget, gpu::Contents::Discard);
        painter_.record(commands, slot, *panel_, screen_.view());
        gpu::transition(commands, screen_, gpu::Use::ColourTarget, gpu::Use::Sampled);
        ++version_;
    }
    layers.push_back({Layer::Screen, pose_, kScreenMetres, &screen_, version_});
    if (!showsLaser_) return;

    const float length = glm::distance(laser_->origin, laser_->end);
    layers.push_back({Layer::Beam, laser_->beamPose(head_), {kBeamWidthMetres, length}, &beam_});
    if (laser_->pointer)
        layers.push_back({Layer::Dot, {pose_.orientation, laser_->end}, Vec2(kDotMetres), &dot_});
}

}  // namespace fl::frontend
