// The headset's view, for as long as we are attached to it. SteamVR produces frames only meanwhile, so a
// Camera is opened for a purpose and then dropped.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/base/image.h"

namespace fl::room {

class Camera {
public:
    virtual ~Camera() = default;

    // Readable when a frame is waiting, but for the "read" method, for which the loopback signals nothing. -1
    // if frames come only when they are asked for.
    virtual int descriptor() const { return -1; }

    // "image", "mmap x2" or "read".
    virtual std::string method() const = 0;

    // The GPU is at work on a frame, and dropping the camera would wait for it.
    virtual bool busy() const { return false; }

    // If there is a fresh frame, returns when it came, and puts it into `picture` at a quarter of its size
    // each way. Without `picture` it is thrown away. Never blocks. Throws if the device fails.
    virtual std::optional<double> take(double now, Image* picture) = 0;
};

// A V4L2 device that gives RGB24. Its format is asked for and never set. SteamVR's camera service takes 19 %
// of a core to fill it. Throws, with the cause.
std::unique_ptr<Camera> openV4l2Camera(const Path& device);

}  // namespace fl::room
