#include "platform/steamvr/overlay.h"

#include "platform/steamvr/matrices.h"

namespace fl::steamvr {

ImportedTexture::ImportedTexture(const Runtime& runtime, IVec2 size, const Descriptor& dmabuf,
                                 uint32_t offset, uint32_t rowBytes)
    : runtime_(runtime) {
    RawDmabuf attributes{.width = static_cast<uint32_t>(size.x),
                         .height = static_cast<uint32_t>(size.y),
                         .planes = {{offset, rowBytes, dmabuf.get()}}};
    if (!runtime.resources()[kImportDmabuf](Application::Overlay, &attributes, &handle_) || handle_ == 0) {
        fail("SteamVR refuses a linear dmabuf of {} by {}; check that it runs on the same GPU", size.x,
             size.y);
    }
}

ImportedTexture::~ImportedTexture() {
    runtime_.resources()[kUnrefResource](handle_);
}

Overlay::Overlay(const Runtime& runtime, std::string key) : runtime_(runtime), key_(std::move(key)) {
    const Table& overlays = runtime.overlays();
    if (const OverlayError error = overlays[kCreateOverlay](key_.c_str(), key_.c_str(), &handle_);
        error != OverlayError::None) {
        fail("SteamVR refuses to create it ({})", overlays[kOverlayErrorName](error));
    }
    overlays[kSetOverlayFlag](handle_, kPremultipliedFlag, true);
    overlays[kSetOverlayWidth](handle_, 1);
}

Overlay::~Overlay() {
    runtime_.overlays()[kDestroyOverlay](handle_);
}

Overlay::Submission Overlay::submit(const ImportedTexture& texture, IVec2 mouseScale) {
    const uint64_t shared = texture.handle();
    const RawTexture raw{&shared};
    const OverlayError error = runtime_.overlays()[kSetOverlayTexture](handle_, &raw);
    if (error == OverlayError::UnknownOverlay || error == OverlayError::InvalidHandle)
        return Submission::Gone;
    if (error != OverlayError::None) return Submission::Refused;

    const RawVector2 scale{static_cast<float>(mouseScale.x), static_cast<float>(mouseScale.y)};
    if (mouseScale != mouseScale_ &&
        runtime_.overlays()[kSetMouseScale](handle_, &scale) == OverlayError::None) {
        mouseScale_ = mouseScale;
    }
    return Submission::Taken;
}

void Overlay::show(const Presentation& wanted, bool stereo) {
    if (mouseScale_.x == 0) return;
    const Table& overlays = runtime_.overlays();
    const std::optional<Presentation> old = std::exchange(shown_, wanted);
    const auto changed = [&](auto member) { return !old || *old.*member != wanted.*member; };

    const auto placeOf = [](const Presentation& one) { return one.carrier ? one.onCarrier : one.inRoom; };
    const Pose place = placeOf(wanted);
    if (changed(&Presentation::carrier) || placeOf(*old).position != place.position ||
        placeOf(*old).orientation != place.orientation) {
        const RawMatrix matrix = matrixOf(place);
        if (wanted.carrier) {
            overlays[kSetRelativeTransform](handle_, *wanted.carrier, &matrix);
        } else {
            overlays[kSetAbsoluteTransform](handle_, kStandingSpace, &matrix);
        }
    }
    const Vec2 texel = wanted.metres / Vec2(mouseScale_);
    if (std::exchange(texelAspect_, texel.x / texel.y) != texel.x / texel.y)
        overlays[kSetTexelAspect](handle_, texelAspect_);
    if (changed(&Presentation::metres)) overlays[kSetOverlayWidth](handle_, wanted.metres.x);
    if (changed(&Presentation::curvature)) overlays[kSetCurvature](handle_, wanted.curvature);
    if (changed(&Presentation::pitchRadians)) overlays[kSetPreCurvePitch](handle_, wanted.pitchRadians);
    if (changed(&Presentation::opacity)) overlays[kSetOverlayAlpha](handle_, wanted.opacity);
    if (changed(&Presentation::sortOrder)) overlays[kSetSortOrder](handle_, wanted.sortOrder);
    if (old) return;
    overlays[kSetOverlayFlag](handle_, kSideBySideFlag, stereo);
    overlays[kSetOverlayFlag](handle_, kVisibleInDashboardFlag, true);
    overlays[kShowOverlay](handle_);
}

void Overlay::hide() {
    if (std::exchange(shown_, std::nullopt)) runtime_.overlays()[kHideOverlay](handle_);
}

}  // namespace fl::steamvr
