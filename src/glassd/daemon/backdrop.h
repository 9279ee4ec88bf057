// The room behind the glass: a test room, or the map that the camera builds and that outlives the process.
#pragma once

#include <atomic>

#include "glassd/daemon/options.h"
#include "glassd/daemon/test_room.h"
#include "glassd/room/feed.h"
#include "glassd/room/map.h"
#include "glassd/room/shared_view.h"
#include "glassd/spec/complaint.h"
#include "graphics/gpu/timer.h"

namespace fl::glassd {

class Backdrop {
public:
    // Both pointers may be null over a test backdrop.
    Backdrop(const Options& options, const gpu::Device& device, const steamvr::Runtime* runtime,
             room::Surroundings* surroundings);

    VkImageView view() const { return map_ ? map_->view() : testMap_.view(); }
    uint32_t width() const { return map_ ? room::kMapWidth : testMap_.shape().size.width; }
    glass::RoomSphere sphereAround(Vec3 head) const;

    // Null without a camera.
    room::Feed* feed() { return feed_ ? &*feed_ : nullptr; }
    const room::Feed* feed() const { return feed_ ? &*feed_ : nullptr; }

    // Keeps the camera's newest sighting, if it has one, for integrate(). Safe while the GPU works, unless
    // the feed uses it.
    void watch(double now);
    bool hasSighting() const { return hasSighting_; }
    void integrate(VkCommandBuffer commands);

    // Of the last integration, once it has finished.
    std::optional<double> gpuMs() const { return timer_.milliseconds(); }

    // The mean luminance of the last sighting.
    float seenLuminance() const;

    bool unsaved() const { return unsaved_; }

    // These two wait for the GPU. A file that cannot be written is logged.
    void save();
    TestRoom picture() const;

    // As last saved or loaded: the share of the room that is known, and its mean luminance.
    float known() const { return known_; }
    float luminance() const { return luminance_; }

private:
    void measure(const Image& map);

    float radius_;
    std::optional<TestRoom> testRoom_;
    gpu::Texture testMap_;

    Path savedFile_;
    std::optional<room::Map> map_;
    std::optional<room::SharedView> sharedView_;
    std::optional<room::Feed> feed_;
    gpu::Timer timer_;
    room::Sighting sighting_;
    bool hasSighting_ = false;
    bool unsaved_ = false;
    Complaint complaint_;
    std::atomic<float> known_ = 0;
    std::atomic<float> luminance_ = 0;
};

}  // namespace fl::glassd
