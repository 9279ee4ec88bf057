#include "glassd/daemon/screen.h"

#include <list>

#include "glassd/spec/complaint.h"
#include "graphics/gpu/readback.h"
#include "graphics/gpu/shared_image.h"
#include "graphics/gpu/transfer.h"
#include "platform/steamvr/overlay.h"

namespace fl::glassd {
namespace {

using glass::extentOf;

class PrivateScreen : public Screen {
public:
    explicit PrivateScreen(const gpu::Device& device) : device_(device) {}

    glass::Canvas* open(VkCommandBuffer commands, const glass::Layout& layout, double) override {
        const bool resized = std::exchange(size_, layout.bufferSize()) != layout.bufferSize();
        if (resized) {
            texture_ = {device_,
                        {.format = glass::kOutputFormat,
                         .size = extentOf(size_),
                         .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT}};
            canvas_.emplace(texture_.view(), extentOf(size_));
        }
        gpu::transition(commands, texture_, resized ? gpu::Use::None : gpu::Use::ColourTarget,
                        gpu::Use::ColourTarget);
        return &*canvas_;
    }

    Image download() override {
        return gpu::download(device_, texture_, extentOf(size_), gpu::Use::ColourTarget);
    }

private:
    const gpu::Device& device_;
    IVec2 size_;
    gpu::Texture texture_;
    std::optional<glass::Canvas> canvas_;
};

struct SharedBuffer {
    SharedBuffer(const gpu::Device& device, const steamvr::Runtime& runtime, IVec2 size)
        : image(device, glass::kOutputFormat, extentOf(size)), canvas(image.view(), extentOf(size)) {
        const gpu::SharedImage::Plane plane = image.exportPlane();
        texture.emplace(runtime, size, plane.dmabuf, plane.offset, plane.rowBytes);
    }

    gpu::SharedImage image;
    glass::Canvas canvas;
    std::optional<steamvr::ImportedTexture> texture;
};

class OverlayScreen : public Screen {
public:
    OverlayScreen(const gpu::Device& device, const steamvr::Runtime& runtime, std::string key)
        : device_(device), runtime_(runtime), key_(std::move(key)) {}

    bool available(double now) const override { return now >= retryAt_; }
    bool healthy() const override { return overlay_ && refusals_ < 3; }

    glass::Canvas* open(VkCommandBuffer commands, const glass::Layout& layout, double now) override {
        if (ring_.size != layout.bufferSize()) {
            if (ring_.shown > 0) retired_.push_back(std::move(ring_));
            ring_ = {.size = layout.bufferSize()};
        }
        mouseScale_ = layout.size;
        try {
            if (!overlay_) overlay_.emplace(runtime_, key_);
            // Made as they are needed, so a surface that is drawn once has only one.
            if (!ring_.next()) ring_.next() = std::make_unique<SharedBuffer>(device_, runtime_, ring_.size);
        } catch (const Error& error) {
            complaint_.raise(
                fl::format("overlay {}: {}; trying again every {} s", key_, error.what(), kRetrySeconds));
            retryAt_ = now + kRetrySeconds;
            return nullptr;
        }
        complaint_.clear();
        ring_.next()->image.acquire(commands);
        return &ring_.next()->canvas;
    }

    void close(VkCommandBuffer commands) override { ring_.next()->image.release(commands); }

    Outcome show(double now) override {
        using enum steamvr::Overlay::Submission;
        const auto submission = overlay_->submit(*ring_.next()->texture, mouseScale_);
        if (submission == Taken) {
            refusals_ = 0;
            if (ring_.shown++ == 0 && !retired_.empty()) retired_.back().freeAt = now + kRetiredSeconds;
            return Outcome::Shown;
        }
        if (refusals_++ == 0) refusedSince_ = now;
        return submission == Gone || now - refusedSince_ >= kRefusedSeconds ? Outcome::Lost
                                                                            : Outcome::Refused;
    }

    void stand(const std::optional<steamvr::Presentation>& where) override {
        if (!overlay_) return;
        where ? overlay_->show(*where, ring_.size != mouseScale_) : overlay_->hide();
    }

    bool tend(double now) override {
        std::erase_if(retired_, [now](const Ring& ring) { return ring.freeAt && *ring.freeAt <= now; });
        if (!overlay_ || now < nextCheck_) return true;
        nextCheck_ = now + kCheckSeconds;
        return overlay_->exists();
    }

    Image download() override {
        SharedBuffer& buffer = *ring_.buffers[(ring_.shown - 1) % kRingLength];
        std::optional<gpu::Readback> readback;
        gpu::runNow(device_, [&](VkCommandBuffer commands) {
            buffer.image.acquire(commands);
            readback.emplace(device_, commands, buffer.image, buffer.canvas.size(), gpu::Use::ColourTarget);
            buffer.image.release(commands);
        });
        return readback->image();
    }

private:
    static constexpr double kRetrySeconds = 5;  // A refused import blocks the caller each time.
    static constexpr double kRetiredSeconds = 0.5;
    static constexpr double kRefusedSeconds = 1;
    static constexpr double kCheckSeconds = 2;

    // SteamVR never says when it is done with a texture, so the one on show and the one before it are left
    // alone.
    static constexpr size_t kRingLength = 3;

    struct Ring {
        IVec2 size;
        std::array<std::unique_ptr<SharedBuffer>, kRingLength> buffers;
        size_t shown = 0;
        std::optional<double> freeAt;  // Set once its successor is on show.

        std::unique_ptr<SharedBuffer>& next() { return buffers[shown % kRingLength]; }
    };

    const gpu::Device& device_;
    const steamvr::Runtime& runtime_;
    std::string key_;
    Ring ring_;
    std::list<Ring> retired_;
    std::optional<steamvr::Overlay> overlay_;  // It goes before its textures do.
    IVec2 mouseScale_;

    Complaint complaint_;
    double retryAt_ = 0;
    double nextCheck_ = 0;
    int refusals_ = 0;
    double refusedSince_ = 0;
};

}  // namespace

std::unique_ptr<Screen> makePrivateScreen(const gpu::Device& device) {
    return std::make_unique<PrivateScreen>(device);
}

std::unique_ptr<Screen> makeOverlayScreen(const gpu::Device& device, const steamvr::Runtime& runtime,
                                          std::string key) {
    return std::make_unique<OverlayScreen>(device, runtime, std::move(key));
}

void trySharing(const gpu::Device& device, const steamvr::Runtime& runtime) {
    const SharedBuffer buffer(device, runtime, {256, 256});
}

}  // namespace fl::glassd
