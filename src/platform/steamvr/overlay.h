// An overlay of ours, and the textures that it shows.
#pragma once

#include "platform/steamvr/presentation.h"

namespace fl::steamvr {

// SteamVR's hold on a linear dmabuf of R, G, B, A bytes. It keeps a descriptor of its own.
class ImportedTexture {
public:
    ImportedTexture(const Runtime& runtime, IVec2 size, const Descriptor& dmabuf, uint32_t offset,
                    uint32_t rowBytes);
    ImportedTexture(const ImportedTexture&) = delete;
    ImportedTexture& operator=(const ImportedTexture&) = delete;
    ~ImportedTexture();

    uint64_t handle() const { return handle_; }

private:
    const Runtime& runtime_;
    uint64_t handle_ = 0;
};

// It is premultiplied and takes no input. Until show() is called, only the dashboard's scene graph can show
// it, by its key.
class Overlay {
public:
    enum class Submission { Taken, Refused, Gone };

    Overlay(const Runtime& runtime, std::string key);
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;
    ~Overlay();

    bool exists() const { return runtime_.findOverlay(key_) == handle_; }

    // The texture must be finished, as SteamVR waits for nothing. The scene graph sizes the panel from
    // `mouseScale`, so that changes only together with the texture.
    Submission submit(const ImportedTexture& texture, IVec2 mouseScale);

    // Stretches the texture last submitted to fit. With `stereo`, that has the eyes side by side. Only what
    // has changed is sent, as each setting is a message to SteamVR's server.
    void show(const Presentation& wanted, bool stereo);
    void hide();

private:
    const Runtime& runtime_;
    std::string key_;
    OverlayHandle handle_ = 0;
    IVec2 mouseScale_;
    std::optional<Presentation> shown_;
    float texelAspect_ = 1;
};

}  // namespace fl::steamvr
