#include "support/steamvr/steam.h"

#include <algorithm>
#include <new>

#include "core/base/error.h"

namespace fl::test {

Steam::Steam(const Path& runtimeFolder) : folder_(runtimeFolder) {
    for (const char* processor : {"bin/linux64", "bin/linuxarm64"}) {
        std::filesystem::create_directories(folder_ / processor);
        std::filesystem::create_symlink(OPENVR_DOUBLE, folder_ / processor / "libopenvr_api.so");
    }
    std::filesystem::create_symlink(VULKAN_DOUBLE, folder_ / "bin/libvulkan.so.1");

    world_ = new (mapWorld(folder_)) World;
    pthread_mutexattr_t shared;
    pthread_mutexattr_init(&shared);
    pthread_mutexattr_setpshared(&shared, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&shared, PTHREAD_MUTEX_ROBUST);
    pthread_mutexattr_settype(&shared, PTHREAD_MUTEX_RECURSIVE);  // One double calls the other.
    pthread_mutex_init(&world_->mutex, &shared);
    showPanel(kSteamWindow, {0, 1.6f, -1.43f}, {0.98f, 0.55f}, {1920, 1080});

    // A process has the name of the link that it was started by.
    for (const auto& [name, process] :
         {std::pair("vrserver", &server_), std::pair("vrcompositor", &compositor_)}) {
        const Path program = folder_ / "bin" / name;
        std::filesystem::create_symlink("/bin/sleep", program);
        const Path running =
            fl::format("/proc/{}/exe", process->emplace(std::vector<std::string>{program, "3600"}).id());
        FL_ASSERT(eventually([&] { return std::filesystem::equivalent(running, program); }));
    }
}

std::vector<std::string> Steam::environment(bool vulkanDouble) const {
    std::vector<std::string> variables{"VR_OVERRIDE=" + folder_.string(),
                                       "XDG_CONFIG_HOME=" + folder_.string()};
    if (!vulkanDouble) return variables;
    variables.push_back("LD_LIBRARY_PATH=" + (folder_ / "bin").string());
    if (world()->gpu != FakeGpu::Works)
        variables.emplace_back("FRAMELIGHT_VALIDATE");  // It would miss the work.
    return variables;
}

void Steam::showPanel(std::string_view key, Vec3 centre, Vec2 metres, Vec2 sizePx, float yaw) const {
    destroyOverlay(key);
    const LockedWorld locked = world();
    FakeOverlay& panel = locked->add(key);
    panel.steams = panel.visible = true;
    panel.mouseScale = {sizePx.x, sizePx.y};
    panel.centre = {centre.x, centre.y, centre.z};
    panel.metres = {metres.x, metres.y};
    panel.yaw = yaw;
}

void Steam::destroyOverlay(std::string_view key) const {
    const LockedWorld locked = world();
    if (FakeOverlay* found = locked->find(key)) *found = {};
}

void Steam::showView(const Image& view) const {
    writeFile(folder_ / "view", view.bytes());
    const LockedWorld locked = world();
    if (locked->viewSerial++ == 0) locked->add("system.HeadsetView").steams = true;
    locked->viewSize = {static_cast<uint32_t>(view.width), static_cast<uint32_t>(view.height)};
}

FakeOverlay Steam::overlay(std::string_view key) const {
    const LockedWorld locked = world();
    const FakeOverlay* found = locked->find(key);
    return found != nullptr ? *found : FakeOverlay();
}

Image Steam::pixels(std::string_view key) const {
    const LockedWorld locked = world();
    const FakeOverlay* found = locked->find(key);
    if (found == nullptr) fail("there is no overlay {}", key);
    Image image(static_cast<int>(found->textureSize[0]), static_cast<int>(found->textureSize[1]));
    const Bytes bytes = readFile(folder_ / fl::format("{}.pixels", key), image.bytes().size());
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(image.pixels)).begin());
    return image;
}

}  // namespace fl::test
