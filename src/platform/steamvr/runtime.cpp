#include "platform/steamvr/runtime.h"

#include <algorithm>

#include "platform/steamvr/installation.h"
#include "platform/steamvr/matrices.h"

namespace fl::steamvr {

Runtime::Runtime() : Runtime(runtimeFolder()) {}

Runtime::Runtime(const Path& folder)
    : description_(folder.string()), connection_(folder, Application::Overlay) {
    for (Process& process : processes_) process.ended = watchProcess(process.name, folder);

    std::array<const char*, kSystemVersions.size()> systemNames{};
    std::ranges::transform(kSystemVersions, systemNames.begin(), &SystemVersion::name);
    size_t version = 0;
    system_ = fetchNewest(systemNames, &version);
    systemSlots_ = kSystemVersions[version];
    overlays_ = fetchNewest(kOverlayVersions);
    resources_ = fetchNewest(kResourceVersions);
}

Table Runtime::fetchNewest(std::span<const char* const> versions, size_t* chosen) {
    std::string refused;
    for (size_t index = 0; index < versions.size(); ++index) {
        if (void* const* table = connection_.functions(versions[index])) {
            if (chosen != nullptr) *chosen = index;
            description_ += fl::format(", {}", versions[index]);
            return Table(table);
        }
        refused += fl::format("{}{}", index > 0 ? " or " : "", versions[index]);
    }
    fail("SteamVR does not serve {}; update SteamVR, or else glassd", refused);
}

std::optional<Pose> Runtime::locateHead(double secondsAhead) const {
    RawPose head{};
    system_[systemSlots_.devicePoses](kStandingSpace, static_cast<float>(secondsAhead), &head, 1);
    return head.valid ? std::optional(poseOf(head.matrix)) : std::nullopt;
}

Pose Runtime::eyeInHead(int eye) const {
    return poseOf(system_[systemSlots_.eyeToHead](eye));
}

std::optional<Vsync> Runtime::lastVsync() const {
    float seconds = 0;
    uint64_t count = 0;
    if (!system_[systemSlots_.timeSinceVsync](&seconds, &count)) return std::nullopt;
    return Vsync{seconds, count};
}

bool Runtime::headsetAsleep() const {
    return system_[systemSlots_.activityLevel](0) == kStandby;
}

bool Runtime::quitting() const {
    for (RawEvent event{}; system_[systemSlots_.pollEvent](&event, sizeof(event));) {
        if (event.type != kQuitEvent) continue;
        system_[systemSlots_.acknowledgeQuit]();
        return true;
    }
    return false;
}

OverlayHandle Runtime::findOverlay(const std::string& key) const {
    OverlayHandle overlay = 0;
    return overlays_[kFindOverlay](key.c_str(), &overlay) == OverlayError::None ? overlay : 0;
}

std::optional<Corners> Runtime::locate(OverlayHandle overlay) const {
    RawVector2 size{};
    const auto find = [&](RawVector2 point, Vec3& place) {  // From the bottom left.
        RawMatrix matrix{};
        const OverlayError error = overlays_[kLocateInOverlay](overlay, kStandingSpace, point, &matrix);
        place = columnOf(matrix, 3);
        return error == OverlayError::None;
    };
    Corners corners;
    if (overlays_[kGetMouseScale](overlay, &size) != OverlayError::None ||
        !find({0, size.y}, corners.topLeft) || !find({0, 0}, corners.bottomLeft) ||
        !find({size.x, 0}, corners.bottomRight)) {
        return std::nullopt;
    }
    corners.sizePx = {size.x, size.y};
    return corners;
}

}  // namespace fl::steamvr
