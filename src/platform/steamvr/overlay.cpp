#include "platform/steamvr/overlay.h"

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

}  // namespace fl::steamvr
