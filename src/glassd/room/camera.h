// The passthrough feed, for as long as we are attached to it. SteamVR produces frames only meanwhile, at a
// cost of about 19 % of a core, so a Camera is opened for a purpose and then dropped.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "glassd/room/picture.h"

namespace fl::room {

class Camera {
public:
    virtual ~Camera() = default;

    // Readable when a frame is waiting, but for the "read" method, for which the loopback signals nothing.
    virtual int descriptor() const = 0;

    // "mmap x2" or "read".
    virtual std::string method() const = 0;

    // Hands a waiting frame to `use`, unless it is stale or cut short. Never blocks. Throws if the device
    // fails.
    virtual void take(const std::function<void(const CameraFrame&)>& use) = 0;
};

// A V4L2 device that gives RGB24. Its format is asked for and never set. Throws, with the cause.
std::unique_ptr<Camera> openV4l2Camera(const Path& device);

}  // namespace fl::room
