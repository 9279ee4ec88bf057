// The double's headset, events and settings.
#include <cstdlib>

#include "openvr_client.h"

namespace fl::test::openvr {
namespace {

Matrix eyeToHead(int eye) {
    Call().require(eye == 0 || eye == 1, "there are two eyes");
    return placed({eye == 0 ? -0.03f : 0.03f, 0, 0}, 0);
}

bool timeSinceVsync(float* since, uint64_t* count) {
    const Call call;
    const double refreshes = seconds() * call->displayHz;
    *count = static_cast<uint64_t>(refreshes);
    *since = static_cast<float>((refreshes - std::floor(refreshes)) / call->displayHz);
    return true;
}

void devicePoses(int space, float secondsAhead, char* poses, uint32_t count) {
    const Call call;
    call.require(space == 1 && secondsAhead >= 0 && secondsAhead <= 0.1f,
                 "poses are near, and in standing space");
    ++call->poseQueries;
    std::memset(poses, 0, size_t{80} * count);
    const float sway = call->headSways ? static_cast<float>(std::sin(seconds() * 3)) : 0;
    const auto [x, y, z] = call->head;
    const float rise = call->headSways ? static_cast<float>(std::cos(seconds() * 3)) : 0;
    const Matrix head = placed({x + 0.05f * sway, y + 0.05f * rise, z}, call->headYaw + 0.17f * sway);
    std::memcpy(poses, &head, sizeof(head));
    poses[76] = poses[77] = 1;
}

int activityLevel(uint32_t device) {
    const Call call;
    call.require(device == 0, "the headset is device 0");
    return call->asleep ? 3 : 1;
}

bool pollEvent(void* event, uint32_t bytes) {
    const Call call;
    call.require(bytes == 60, "an event has 60 bytes on Linux");
    const std::array<uint32_t, 15> quit{700};
    if (call->quitting) std::memcpy(event, quit.data(), sizeof(quit));
    return call->quitting;
}

void acknowledgeQuit() {
    Call()->quitAcknowledged = true;
}

int& settingIn(World& world, std::string_view key) {
    return key == "preferredRefreshRate" ? world.refreshRate : world.ownRefreshRate;
}

int getInteger(const char*, const char* key, int* error) {
    constexpr int kUnset = 5;
    const Call call;
    const int value = settingIn(*call.operator->(), key);
    *error = value == 0 ? kUnset : 0;
    return value;
}

void setInteger(const char* section, const char* key, int value, int* error) {
    const Call call;
    call.require(std::getenv("SteamAppId") == nullptr, "a utility must not look like the game");
    call->lastSetting = Text(std::string(section) + " " + key + " " + std::to_string(value));
    settingIn(*call.operator->(), key) = value;
    *error = 0;
}

}  // namespace

// 022 and 023 are as in Valve's openvr_capi.h of SDK 2.7.1 and 2.12.1, and 026 as programs for the Frame have
// it.
Table systemTable(std::string_view name, int systemVersion) {
    if (name == "IVRSystem_0" + std::to_string(systemVersion)) {
        const size_t added = systemVersion == 26 ? 1 : 0;
        const size_t quit = systemVersion == 26 ? 47 : systemVersion == 23 ? 44 : 43;
        return tableOf(51, {{4 + added, eyeToHead},
                            {5 + added, timeSinceVsync},
                            {11 + added, devicePoses},
                            {15 + added, activityLevel},
                            {29 + added, pollEvent},
                            {quit, acknowledgeQuit}});
    }
    if (name == "IVRSettings_003") return tableOf(11, {{2, setInteger}, {6, getInteger}});
    return {};
}

}  // namespace fl::test::openvr
