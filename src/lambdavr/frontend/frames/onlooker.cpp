#include "lambdavr/frontend/frames/onlooker.h"

#include <utility>

#include "core/base/error.h"
#include "core/base/log.h"

namespace fl::frontend {
namespace {

constexpr double kMirrorSeconds = 1.0 / 61;
constexpr VkExtent2D kScreenshotSize{1920, 1080};
constexpr size_t kMostScreenshotsAtOnce = 4;

void writeScreenshot(const Path& file, const Capture& capture) {
    try {
        writePng(file, capture());
        logInfo("Screenshot: {}", file.string());
    } catch (const Error& error) {
        logError("{}", error.what());
    }
}

}  // namespace

Onlooker::Pictures Onlooker::record(const Capturer& eyes, Compositor& compositor, const DisplayFrame& frame,
                                    const std::vector<Layer>& layers, const Path& screenshot) {
    const double seconds = frame.periodSeconds > 0 ? frame.periodSeconds : frame.seconds;
    steady_.follow(frame.views->front(), seconds);
    std::erase_if(writing_, [](const std::future<void>& one) {
        return one.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });

    Pictures pictures;
    unmirroredSeconds_ += seconds;
    if (unmirroredSeconds_ >= kMirrorSeconds && window_.wantsPicture()) {
        unmirroredSeconds_ = std::min(unmirroredSeconds_ - kMirrorSeconds, kMirrorSeconds);
        std::vector<Layer> shown = layers;
        if (!replacesEyes(shown)) shown.insert(shown.begin(), steady_.eyeLayer());
        pictures.mirror = eyes.layers(compositor, {MirrorWindow::kWidth, MirrorWindow::kHeight},
                                      steady_.view(), std::move(shown), mirrorCanvases_);
    }

    // Without the menu, from which a wearer asks for it.
    if (screenshot.empty() || screenshot == lastScreenshot_ || writing_.size() >= kMostScreenshotsAtOnce)
        return pictures;
    pictures.screenshotFile = lastScreenshot_ = screenshot;
    if (eyes.format.views == 1) {
        pictures.screenshot = eyes.eye(input::Left);
    } else {
        Canvases canvases;
        const Layer game = replacesEyes(layers) ? layers.front() : steady_.eyeLayer();
        pictures.screenshot =
            madeOpaque(eyes.layers(compositor, kScreenshotSize, steady_.view(), {game}, canvases));
    }
    return pictures;
}

void Onlooker::deliver(Pictures pictures) {
    if (pictures.mirror) window_.show(std::move(pictures.mirror));
    if (pictures.screenshot)
        writing_.push_back(std::async(std::launch::async, writeScreenshot, std::move(pictures.screenshotFile),
                                      std::move(pictures.screenshot)));
}

}  // namespace fl::frontend
