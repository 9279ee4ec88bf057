#include "glassd/daemon/backdrop.h"

#include "glassd/daemon/dumps.h"
#include "glassd/daemon/pixels.h"
#include "glassd/daemon/process.h"
#include "glassd/daemon/routes.h"
#include "glassd/daemon/scene.h"

namespace fl::glassd {
namespace {

gpu::Texture uploadMap(const gpu::Device& device, const Image& map) {
    const VkExtent2D size = glass::extentOf({map.width, map.height});
    gpu::Uploader uploader(device);
    gpu::Texture texture = uploader.texture(
        {.format = VK_FORMAT_R8G8B8A8_SRGB, .size = size, .mips = gpu::fullMipCount(size)}, map.bytes());
    uploader.finish();
    return texture;
}

std::optional<room::SavedRoom> loadRoom(const Path& file) {
    try {
        return room::decodeRoom(readPrivateFile(file, room::kSavedRoomBytes));
    } catch (const Error&) {
        return std::nullopt;  // There is none after a reboot, and the camera soon makes another.
    }
}

room::Calibration loadCalibration(const steamvr::Runtime* runtime) {
    try {
        if (const std::optional<room::Calibration> own = room::readCalibration(room::calibrationFile()))
            return *own;
    } catch (const Error& error) {
        logWarning("the default calibration stands in: {}", error.what());
    }
    return builtInCalibration(runtime);
}

// Of a sample of the pixels that are not transparent.
float meanLuminance(const Image& image) {
    constexpr size_t kStride = 499;
    float sum = 0;
    float count = 0;
    for (size_t index = 0; index < image.pixels.size(); index += kStride) {
        const Vec4 colour = fromBytes(image.pixels[index]);
        sum += glass::luminance(glass::toLinear(Vec3(colour))) * colour.a;
        count += colour.a;
    }
    return count > 0 ? sum / count : 0;
}

}  // namespace

Backdrop::Backdrop(const Options& options, const gpu::Device& device, const steamvr::Runtime* runtime,
                   room::Surroundings* surroundings)
    : radius_(options.roomRadius), timer_(device) {
    if (options.testing()) {
        testRoom_ = makeTestRoom(options.testBackdrop);
        testMap_ = uploadMap(device, *testRoom_->map);
        measure(*testRoom_->map);
        return;
    }
    keepMemoryOutOfCoreDumps();
    savedFile_ = sharedFile(options.keyPrefix, "room.bin");
    const std::optional<room::SavedRoom> saved = loadRoom(savedFile_);
    if (saved) measure(saved->map);
    map_.emplace(device, radius_, saved, options.renderer.shaders);
    if (options.noFeed) return;
    feed_.emplace(room::FeedOptions{.routes = routesOf(options, &sharedView_.emplace(device, *runtime)),
                                    .calibration = loadCalibration(runtime),
                                    .streamHz = options.feedHz,
                                    .idleHz = options.idleHz},
                  room::Survey(radius_, saved, options.noMask), *surroundings);
}

glass::RoomSphere Backdrop::sphereAround(Vec3 head) const {
    if (!map_) return {Scene().head.position, radius_};

    // The map's centre follows the head only while the camera runs, and the eye must stay inside the sphere.
    const Vec3 lag = map_->sphere().centre - head;
    const float longest = radius_ * 0.75f;
    return {head + lag * (longest / std::max(glm::length(lag), longest)), radius_};
}

void Backdrop::watch(double now) {
    if (const room::Sighting* sighting = feed_ ? feed_->service(now) : nullptr) {
        sighting_ = *sighting;
        hasSighting_ = true;
    }
}

void Backdrop::integrate(VkCommandBuffer commands) {
    timer_.start(commands);
    map_->integrate(commands, sighting_);
    timer_.stop(commands);
    hasSighting_ = false;
    unsaved_ = true;
}

float Backdrop::seenLuminance() const {
    return meanLuminance(sighting_.picture);
}

void Backdrop::save() {
    unsaved_ = false;
    const room::SavedRoom saved = map_->download();
    measure(saved.map);
    try {
        writePrivateFile(savedFile_, room::encode(saved));
        complaint_.clear();
    } catch (const Error& error) {
        unsaved_ = true;
        complaint_.raise(fl::format("the room is not saved: {}", error.what()));
    }
}

TestRoom Backdrop::picture() const {
    return map_ ? roomFromMap(map_->download().map) : *testRoom_;
}

void Backdrop::measure(const Image& map) {
    known_ = room::knownShare(map);
    luminance_ = meanLuminance(map);
}

}  // namespace fl::glassd
