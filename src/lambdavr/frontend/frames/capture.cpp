#include "lambdavr/frontend/frames/capture.h"

#include "graphics/gpu/readback.h"

namespace fl::frontend {
namespace {

Capture readBack(const Capturer& frame, VkImage image, VkExtent2D size, uint32_t layer) {
    const auto readback = std::make_shared<gpu::Readback>(frame.device, frame.recording, image, size,
                                                          gpu::Use::ColourTarget, layer);
    return [readback, blueFirst = frame.format.viewFormat == VK_FORMAT_B8G8R8A8_UNORM] {
        Image picture = readback->image();
        if (blueFirst) {
            for (Rgba8& pixel : picture.pixels) std::swap(pixel.r, pixel.b);
        }
        return picture;
    };
}

void fit(std::shared_ptr<gpu::Texture>& canvas, const Capturer& frame, VkExtent2D size) {
    if (canvas && canvas->shape().size.width == size.width && canvas->shape().size.height == size.height)
        return;
    canvas = std::make_shared<gpu::Texture>(
        frame.device,
        gpu::TextureShape{.format = frame.format.viewFormat,
                          .size = size,
                          .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                                   VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
}

}  // namespace

Capture madeOpaque(Capture capture) {
    return [read = std::move(capture)] {
        Image picture = read();
        for (Rgba8& pixel : picture.pixels) pixel.a = 255;
        return picture;
    };
}

Capture Capturer::eye(uint32_t index) const {
    return madeOpaque(withAlpha(index));
}

Capture Capturer::withAlpha(uint32_t index) const {
    return readBack(*this, target.image, format.size, index);
}

Capture Capturer::layers(Compositor& compositor, VkExtent2D size, const input::View& view,
                         std::vector<Layer> shown, Canvases& canvases) const {
    auto& [game, canvas] = canvases;
    if (replacesEyes(shown)) {
        fit(game, *this, format.size);
        copyImage(recording, target.image, gpu::Use::ColourTarget, input::Left, *game, gpu::Use::Sampled,
                  format.size);
        shown.front().picture = game.get();
    }
    fit(canvas, *this, size);
    gpu::transition(recording, *canvas, gpu::Use::ColourTarget, gpu::Use::ColourTarget,
                    gpu::Contents::Discard);
    compositor.record(recording, *canvas, canvas->view(), size, VK_ATTACHMENT_LOAD_OP_CLEAR, view, shown);
    return [canvases, read = readBack(*this, *canvas, size, 0)] { return read(); };
}

void Capturer::paintProbeColours() const {
    const VkRenderingAttachmentInfo colour{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                           .imageView = target.view,
                                           .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkRenderingInfo pass{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {{}, format.size},
                               .layerCount = format.views,
                               .colorAttachmentCount = 1,
                               .pColorAttachments = &colour};
    gpu::transition(recording, target.image, gpu::Use::ColourTarget, gpu::Use::ColourTarget);
    vkCmdBeginRendering(recording, &pass);
    for (uint32_t view = 0; view < format.views; ++view) {
        const float blue = view == input::Right ? 1 : 0;
        const VkClearAttachment clear{VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {{1 - blue, 0, blue, 1}}}};
        const VkClearRect area{pass.renderArea, view, 1};
        vkCmdClearAttachments(recording, 1, &clear, 1, &area);
    }
    vkCmdEndRendering(recording);
}

}  // namespace fl::frontend
