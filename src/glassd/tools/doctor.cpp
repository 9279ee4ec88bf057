#include "glassd/tools/doctor.h"

#include <poll.h>

#include "core/base/log.h"
#include "glassd/daemon/dumps.h"
#include "glassd/daemon/panels.h"
#include "glassd/daemon/process.h"
#include "glassd/daemon/routes.h"
#include "glassd/daemon/screen.h"
#include "glassd/room/picture.h"
#include "glassd/tools/glass_shell.h"
#include "graphics/gpu/shared_image.h"

namespace fl::glassd {
namespace {

// `examine` returns what it found, or throws what is wrong.
bool check(const char* subject, const std::function<std::string()>& examine) {
    try {
        logInfo("ok    {}: {}", subject, examine());
        return true;
    } catch (const std::exception& error) {
        logInfo("FAIL  {}: {}", subject, error.what());
        return false;
    }
}

std::string examineRoute(const room::Route& route) {
    constexpr double kPatienceSeconds = 3;
    constexpr double kCountedSeconds = 1;
    const double start = steadySeconds();
    const std::unique_ptr<room::Camera> camera = route.open();
    std::optional<double> first;
    int frames = 0;
    Image picture;
    while (steadySeconds() < (first ? *first + kCountedSeconds : start + kPatienceSeconds)) {
        pollfd source{camera->descriptor(), POLLIN};
        ::poll(&source, 1, 5);
        if (camera->take(steadySeconds(), &picture) && frames++ == 0) first = steadySeconds();
    }
    if (!first) fail("it sends no frames; put the headset on");
    if (room::isFlat(picture)) fail("it is all one colour; put the headset on, and turn passthrough on");
    return fl::format("{} by {}, {}, first fresh frame after {:.0f} ms, {:.0f} frames/s", picture.width * 4,
                      picture.height * 4, camera->method(), (*first - start) * 1000,
                      (frames - 1) / kCountedSeconds);
}

// Takes the routes in turn, as a running glassd does.
std::string examineCamera(const Options& options, const steamvr::Runtime* runtime,
                          const gpu::Device* device) {
    if (runtime != nullptr && runtime->headsetAsleep()) fail("the headset's display is off; wake it");
    keepMemoryOutOfCoreDumps();
    std::optional<room::SharedView> shared;
    if (runtime != nullptr && device != nullptr) shared.emplace(*device, *runtime);
    std::string refusals;
    for (const room::Route& route : routesOf(options, shared ? &*shared : nullptr)) {
        try {
            return fl::format("source {}, {}{}", route.name, examineRoute(route), refusals);
        } catch (const Error& error) {
            refusals += fl::format("; not {}: {}", route.name, error.what());
        }
    }
    fail("no source works{}", refusals);
}

std::string examineCalibration(room::Calibration& calibration) {
    const Path file = room::calibrationFile();
    const std::optional<room::Calibration> own = room::readCalibration(file);
    if (own) calibration = *own;
    return fl::format("{}: u = {:.4f} x + {:.4f}, v = {:.4f} y + {:.4f}, {:.0f} ms, {} eye",
                      own ? file.string() : "built in", calibration.scale.x, calibration.offset.x,
                      calibration.scale.y, calibration.offset.y, calibration.latencySeconds * 1000,
                      calibration.eye == 0 ? "left" : "right");
}

// Where the corners of Steam's panels fall in the camera's picture, from 0 to 1.
std::string examineView(const steamvr::Runtime& runtime, const room::Calibration& calibration) {
    const std::optional<Pose> head = runtime.locateHead();
    if (!head) fail("the headset is not tracked; put it on, in a lit room");
    const room::Sighting sighting{.eye = *head * runtime.eyeInHead(calibration.eye),
                                  .calibration = calibration};
    std::string found =
        fl::format("head at ({:.2f}, {:.2f}, {:.2f}), dashboard {}", head->position.x, head->position.y,
                   head->position.z, runtime.dashboardVisible() ? "open" : "hidden");
    Panels panels(runtime);
    for (const auto& [name, key] : {std::pair("window", kMainPanel), std::pair("bar", kBarPanel)}) {
        const Panel panel = panels.locate(key, 0);
        found += fl::format("; {}", name);
        if (panel.fault != nullptr) {
            found += fl::format(" not placed ({})", panel.fault);
            continue;
        }
        for (const Vec2& corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
            const Vec3 seen = sighting.pictureFromRoom() * (panel.edges.at(corner) - sighting.eye.position);
            found +=
                seen.z > 0 ? fl::format(" ({:.2f}, {:.2f})", seen.x / seen.z, seen.y / seen.z) : " (behind)";
        }
    }
    return found;
}

}  // namespace

bool runDoctor(const Options& options) {
    std::unique_ptr<gpu::Device>
        device;  // SteamVR's library may keep objects of it until it is disconnected.
    std::unique_ptr<steamvr::Runtime> runtime;
    bool well = check("Glass Shell", examineGlassShell);
    well &= check("SteamVR", [&] { return (runtime = std::make_unique<steamvr::Runtime>())->description(); });
    well &= check("GPU", [&]() -> std::string {
        device = room::makeSharingDevice(
            {.application = "glassd", .deviceExtensions = gpu::dmabufExtensions()}, runtime.get());
        return device->properties().deviceName;
    });
    if (device) {
        well &= check("dmabuf", [&]() -> std::string {
            gpu::requireDmabufs(*device, glass::kOutputFormat);
            if (!runtime) return "the GPU can export linear images";
            trySharing(*device, *runtime);
            return "SteamVR imports the GPU's linear images";
        });
    }
    if (!options.noFeed)
        well &= check("camera", [&] { return examineCamera(options, runtime.get(), device.get()); });
    room::Calibration calibration = builtInCalibration(runtime.get());
    well &= check("calibration", [&] { return examineCalibration(calibration); });
    if (runtime) well &= check("view", [&] { return examineView(*runtime, calibration); });
    return well;
}

}  // namespace fl::glassd
