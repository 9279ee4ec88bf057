// The double's imported dmabufs, and their submission to overlays.
#include <cstdio>

#include <linux/dma-buf.h>
#include <linux/magic.h>
#include <sys/ioctl.h>
#include <sys/vfs.h>

#include "openvr_client.h"

namespace fl::test::openvr {
namespace {

constexpr uint32_t kPremultiplied = 1u << 21;

std::string pixelsOf(const Import& image) {
    const size_t bytes = image.offset + size_t{image.stride} * image.height;
    void* memory = ::mmap(nullptr, bytes, PROT_READ, MAP_SHARED, image.descriptor, 0);
    dma_buf_sync sync{DMA_BUF_SYNC_START | DMA_BUF_SYNC_READ};
    ::ioctl(image.descriptor, DMA_BUF_IOCTL_SYNC, &sync);
    std::string pixels;
    for (size_t row = 0; row < image.height; ++row)
        pixels.append(static_cast<const char*>(memory) + image.offset + row * image.stride,
                      size_t{image.width} * 4);
    sync = {DMA_BUF_SYNC_END | DMA_BUF_SYNC_READ};
    ::ioctl(image.descriptor, DMA_BUF_IOCTL_SYNC, &sync);
    ::munmap(memory, bytes);
    return pixels;
}

bool importDmabuf(int application, const void* attributes, uint64_t* shared) {
    const Call call;
    ++call->importsTried;
    const auto word = [&](size_t offset) { return fieldAt<uint32_t>(attributes, offset); };
    const Import image{fieldAt<int>(attributes, 60), word(8), word(12), word(52), word(56)};
    call.require(application == 2 && fieldAt<uint64_t>(attributes, 0) == 0,
                 "an import is an overlay's, with no pNext");
    call.require(word(16) == 1 && word(20) == 1 && word(24) == 1 && word(28) == 1,
                 "an import is one plain 2D image");
    call.require(std::memcmp(static_cast<const char*>(attributes) + 32, "AB24", 4) == 0 &&
                     fieldAt<uint64_t>(attributes, 40) == 0 && word(48) == 1,
                 "an import is one linear plane of ABGR8888");
    call.require(
        image.width > 0 && image.height > 0 && image.stride >= image.width * 4 &&
            ::lseek(image.descriptor, 0, SEEK_END) >= image.offset + int64_t{image.stride} * image.height,
        "an import's rows lie within its buffer");
    if (call->refusesImports) return false;

    struct statfs system{};
    call->realDmabufs = ::fstatfs(image.descriptor, &system) == 0 && system.f_type == DMA_BUF_MAGIC;
    *shared = ++call->lastHandle;
    client.imports.emplace(*shared, image).first->second.descriptor = ::dup(image.descriptor);
    ++call->importsHeld;
    return true;
}

bool unrefResource(uint64_t shared) {
    const Call call;
    call.require(client.imports.contains(shared), "a texture is released once");
    for (const auto& [handle, recent] : client.recent)
        call.require(recent.front().texture != shared, "the texture on show must not be released");
    ::close(client.imports.at(shared).descriptor);
    client.imports.erase(shared);
    --call->importsHeld;
    return true;
}

}  // namespace

int setTexture(uint64_t handle, const void* texture) {
    const Call call;
    FakeOverlay* overlay = call.ownOverlay(handle);
    if (overlay == nullptr) return kInvalidHandle;
    if (call->textureError != 0) return call->textureError;
    const auto shared = *fieldAt<const uint64_t*>(texture, 0);
    call.require(fieldAt<int>(texture, 8) == 8 && fieldAt<int>(texture, 12) == 1,
                 "a texture is a shared one, in gamma");
    call.require((overlay->flags & kPremultiplied) != 0, "glass is premultiplied");
    call.require(client.imports.contains(shared), "a texture must have been imported");
    const Import& image = client.imports.at(shared);

    // An unfinished texture also changes after it was submitted.
    std::deque<Submission>& recent = client.recent[handle];
    for (const Submission& earlier : recent) {
        const auto held = client.imports.find(earlier.texture);
        const bool compared = !earlier.pixels.empty() && held != client.imports.end();
        call.require(earlier.texture != shared && (!compared || pixelsOf(held->second) == earlier.pixels),
                     "the last two textures must not be written");
    }
    recent.push_front({shared, call->readsPixels ? pixelsOf(image) : ""});
    if (recent.size() > 2) recent.pop_back();

    if (call->readsPixels) {
        std::FILE* file =
            std::fopen((client.folder + "/" + overlay->key.letters.data() + ".pixels").c_str(), "w");
        std::fwrite(recent.front().pixels.data(), 1, recent.front().pixels.size(), file);
        std::fclose(file);
    }
    overlay->textureSize = {image.width, image.height};
    overlay->submittedAt = seconds();
    ++overlay->submissions;
    return kNone;
}

Table resourceTable(std::string_view name, int systemVersion) {
    if (name == (systemVersion == 26 ? "IVRIPCResourceManagerClient_003" : "IVRIPCResourceManagerClient_001"))
        return tableOf(10, {{4, unrefResource}, {7, importDmabuf}});
    return {};
}

}  // namespace fl::test::openvr
