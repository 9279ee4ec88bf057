#include "platform/steamvr/presentation.h"

#include <cmath>

#include "platform/steamvr/matrices.h"

namespace fl::steamvr {
namespace {

// Width over height, as the texture has it. Empty if SteamVR does not know its size, as with a dmabuf.
std::optional<float> textureAspect(const Table& overlays, OverlayHandle overlay) {
    glm::uvec2 size;
    RawBounds bounds;
    float texelAspect = 1;
    uint32_t flags = 0;
    overlays[kGetTextureSize](overlay, &size.x, &size.y);
    overlays[kGetTextureBounds](overlay, &bounds);
    overlays[kGetTexelAspect](overlay, &texelAspect);
    overlays[kGetOverlayFlags](overlay, &flags);

    const float eyes = (flags & (kSideBySideFlag | kCrossedSideBySideFlag)) != 0 ? 2 : 1;
    const Vec2 shown = Vec2(size) * Vec2(bounds.last.x - bounds.first.x, bounds.last.y - bounds.first.y);
    const float aspect = std::abs(shown.x / eyes * texelAspect / shown.y);
    return std::isnormal(aspect) ? std::optional(aspect) : std::nullopt;
}

}  // namespace

std::optional<Presentation> presentationOf(const Runtime& runtime, OverlayHandle overlay) {
    constexpr float kSmallestMetres = 0.001f;
    constexpr float kLargestMetres = 1000;
    const Table& overlays = runtime.overlays();
    const std::optional<Corners> corners = runtime.visible(overlay) ? runtime.locate(overlay) : std::nullopt;
    if (!corners) return std::nullopt;

    const Vec3 right = corners->bottomRight - corners->bottomLeft;
    const Vec3 up = corners->topLeft - corners->bottomLeft;
    Presentation found{.inRoom = poseOf(right, up, corners->bottomLeft + (right + up) / 2.0f),
                       .metres = {glm::length(right), glm::length(up)}};

    // The corners come from mouse coordinates, which an overlay that takes no input leaves square.
    if (const std::optional<float> aspect = textureAspect(overlays, overlay))
        found.metres.y = found.metres.x / *aspect;
    const bool sound = glm::clamp(found.metres, kSmallestMetres, kLargestMetres) == found.metres &&
                       std::isfinite(found.inRoom.orientation.w + glm::length(found.inRoom.position));
    if (!sound) return std::nullopt;

    overlays[kGetCurvature](overlay, &found.curvature);
    overlays[kGetPreCurvePitch](overlay, &found.pitchRadians);
    overlays[kGetOverlayAlpha](overlay, &found.opacity);
    overlays[kGetSortOrder](overlay, &found.sortOrder);
    found.curvature = confine(found.curvature, 0.0f, 1.0f);

    int32_t type = 0;
    uint32_t device = 0;
    RawMatrix onDevice{};
    overlays[kGetTransformType](overlay, &type);
    if (type == kDeviceRelativeTransform &&
        overlays[kGetRelativeTransform](overlay, &device, &onDevice) == OverlayError::None) {
        found.carrier = device;
        found.onCarrier = poseOf(onDevice);
    }
    return found;
}

}  // namespace fl::steamvr
