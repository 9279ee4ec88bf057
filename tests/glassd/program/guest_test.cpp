// glassd with a real kernel's camera device and dmabufs. Each update of the room takes seconds there.
#include "support/guest/guest.h"

#include <atomic>
#include <cmath>
#include <map>

#include <sys/mount.h>

#include "core/base/error.h"
#include "supervised.h"
#include "support/places.h"

namespace fl::test {
namespace {

constexpr float kHeadYaw = 0.2f;

// The room is green on one side of this direction and red on the other. It is 70 % of the way across the
// window.
constexpr float kBorderSlope = 0.2f * 0.98f / 1.43f;

// What the right eye sees, as the Steam Frame's feed shows it. Bands of shade drift through the room.
std::vector<uint8_t> paintFrame(bool panels, bool swapped, int drift) {
    const float cosine = std::cos(kHeadYaw);
    const float sine = std::sin(kHeadYaw);
    std::vector<uint8_t> rgb(size_t{320} * 180 * 3);
    uint8_t* pixel = rgb.data();
    for (int row = 0; row < 180; ++row) {
        for (int column = 0; column < 320; ++column, pixel += 3) {
            const float x = ((static_cast<float>(column) + 0.5f) / 320 - 0.4998f) / 0.5617f;
            const float y = ((static_cast<float>(row) + 0.5f) / 180 - 0.4997f) / -0.9998f;
            const float depth = cosine + x * sine;
            const float slope = (x * cosine - sine) / depth;
            const float across = std::abs(0.03f * cosine + 1.43f * slope);
            const float up = 1.43f * y / depth;
            const bool onPanel =
                (across < 0.49f && std::abs(up) < 0.275f) || (across < 0.45f && std::abs(up + 0.6f) < 0.04f);
            if (panels && onPanel) {
                pixel[0] = pixel[2] = 255;
            } else {
                pixel[(slope > kBorderSlope) != swapped ? 0 : 1] =
                    (row + 8 * drift) / 12 % 2 == 0 ? 220 : 150;
            }
        }
    }
    return rgb;
}

struct Passthrough {
    std::atomic<bool> panels = false;
    std::atomic<bool> swapped = false;
    std::atomic<bool> silent = false;
    std::atomic<int> frames = 0;
    std::map<std::tuple<bool, bool, int>, std::vector<uint8_t>> painted;  // Emulated arithmetic is slow.

    void paint(std::span<uint8_t> rgb) {
        silent.wait(true);
        const auto [entry, added] = painted.try_emplace({panels, swapped, ++frames % 3});
        if (added) entry->second = std::apply(paintFrame, entry->first);
        std::ranges::copy(entry->second, rgb.begin());
    }
};

int mostMagenta(const Image& image) {
    int most = 0;
    for (const Rgba8 texel : image.pixels) most = std::max(most, std::min(texel.r, texel.b) - texel.g);
    return most;
}

class Guest : public Supervised {
protected:
    ~Guest() override {
        view.silent = false;
        view.silent.notify_all();
    }

    void plugCamera() {
        camera.emplace(320, 180, [this](std::span<uint8_t> rgb) { view.paint(rgb); });
        std::filesystem::create_symlink(VirtualCamera::kDevice, folder / "video");
    }

    void awaitRoomUpdates(int count) {
        const int target = settled()["room_updates"].get<int>() + count;
        awaitOut([&](const Json& status) { return status["room_updates"] >= target; });
    }

    void awaitFeed(std::string_view state) {
        awaitOut([&](const Json& status) {
            return status["feed"].get<std::string>().find(state) != std::string::npos;
        });
    }

    Image glass(const char* name) const {
        Image texture = steam.pixels(prefix + "main");
        writePng(pictures / name, texture);
        return texture;
    }

    // Returns how far across the window the room's colour changes, from 0 to 1.
    double borderIn(const Image& texture) const {
        const auto redness = [&](int x) {
            return (texture.at(x, 33).r - texture.at(x, 33).g) * (view.swapped ? -1 : 1);
        };
        EXPECT_LT(redness(20), -20);
        EXPECT_GT(redness(110), 20);
        int x = 20;
        while (x < 110 && redness(x) < 0) ++x;
        return x / 120.0;
    }

    void seeTheRoomButNotThePanels();
    void followTheRoomAsItChanges();
    void surviveTheCameraAndAFullDisk();
    void rememberTheRoom();

    Passthrough view;
    std::optional<VirtualCamera> camera;
    Path pictures;
};

void Guest::seeTheRoomButNotThePanels() {
    pictures = outputFolder();
    std::filesystem::create_directories("/dev/shm/lgs");
    ASSERT_EQ(::mount("tmpfs", "/dev/shm/lgs", "tmpfs", 0, "mode=700"), 0) << systemErrorText();
    outFile = "/dev/shm/lgs/out.json";
    plugCamera();

    steam.world()->headYaw = kHeadYaw;
    steam.world()->dashboard = false;
    steam.showPanel(kSteamBar, {0, 1, -1.43f}, {0.37f, 0.033f},
                    {294, 26});  // It is drawn 2.4 times that size.
    send(window());
    start({"--feed", folder / "video", "--idle-hz", "2", "--scale", "0.375"});
    awaitRoomUpdates(1);

    steam.world()->dashboard = true;
    view.panels = true;
    awaitOut([](const Json& status) { return status["dashboard"] == true; });
    awaitRoomUpdates(4);
    EXPECT_TRUE(steam.world()->realDmabufs);
    const Image texture = glass("open.png");
    std::cout << fl::format("border at {:.3f}, magenta {}\n", borderIn(texture), mostMagenta(texture));
    EXPECT_NEAR(borderIn(texture), 0.7, 0.05);
    EXPECT_LT(mostMagenta(texture), 8);
}

void Guest::followTheRoomAsItChanges() {
    view.panels = false;
    view.swapped = true;
    eventually([&, painted = view.frames + 4] { return view.frames > painted; });
    steam.world()->dashboard = false;
    awaitOut([](const Json& status) { return status["dashboard"] == false; });
    awaitRoomUpdates(5);
    const int submissions = overlay().submissions;
    steam.world()->dashboard = true;
    view.panels = true;
    eventually([&] { return overlay().submissions > submissions; });
    EXPECT_NEAR(borderIn(glass("changed.png")), 0.7, 0.05);
}

void Guest::surviveTheCameraAndAFullDisk() {
    view.silent = true;
    awaitFeed("sends no frames");
    view.silent = false;
    view.silent.notify_all();
    awaitRoomUpdates(1);

    std::filesystem::remove(folder / "video");
    camera.reset();
    awaitFeed("No such file");
    plugCamera();
    awaitRoomUpdates(1);

    const auto limitDisk = [](const char* size) {
        ASSERT_EQ(::mount(nullptr, "/dev/shm/lgs", nullptr, MS_REMOUNT, size), 0) << systemErrorText();
    };
    limitDisk("size=5m");
    Process filler(
        {"sh", "-c", "while :; do cat /dev/zero >>/dev/shm/lgs/filler; sleep 0.3; done 2>/dev/null"});
    EXPECT_TRUE(eventually([&] { return timesLogged("out.json: No space left") > 0; }));
    EXPECT_TRUE(eventually([&] { return timesLogged("room.bin: No space left") > 0; }));
    filler.signal(SIGKILL);
    filler.wait();
    std::filesystem::remove("/dev/shm/lgs/filler");
    send(window());
    settled();
}

void Guest::rememberTheRoom() {
    const Path saved = "/dev/shm/lgs/" + prefix + "room.bin";
    std::filesystem::remove(saved);
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(saved); }));
    stop();
    using std::filesystem::perms;
    EXPECT_EQ(std::filesystem::status(saved).permissions(), perms::owner_read | perms::owner_write);

    const Outcome doctor = run(command({"--doctor", "--feed", folder / "video"}), environment());
    EXPECT_EQ(doctor.exitCode, 0);
    EXPECT_TRUE(doctor.says("320 by 180, mmap x2")) << doctor.output;

    // Its first frame has the room. Without masks the panel then gets in, so the test above could have
    // failed.
    view.silent = true;
    start({"--feed", folder / "video", "--scale", "0.375", "--no-mask"});
    settled();
    EXPECT_NEAR(borderIn(glass("restarted.png")), 0.7, 0.05);
    EXPECT_LT(mostMagenta(glass("restarted.png")), 8);
    view.silent = false;
    view.silent.notify_all();
    awaitRoomUpdates(3);
    EXPECT_GT(mostMagenta(glass("unmasked.png")), 30);
    stop();
}

TEST_F(Guest, TheGlassShowsTheRoomAndNoPanel) {
    FL_CONTINUE_IN_GUEST();
    seeTheRoomButNotThePanels();
}

using FullGuest = Guest;

TEST_F(FullGuest, LosingOneSourceMovesToTheOther) {
    FL_CONTINUE_IN_GUEST();
    const auto awaitSource = [&](const char* name) {
        awaitOut([&](const Json& status) { return status["feed_source"] == name; });
        awaitRoomUpdates(1);
    };
    const std::vector<uint8_t> rgb = paintFrame(false, false, 0);
    Image shared(320, 180);
    for (size_t index = 0; index < shared.pixels.size(); ++index)
        shared.pixels[index] = {rgb[3 * index], rgb[3 * index + 1]};
    steam.showView(shared);
    plugCamera();
    send(window());
    start({"--feed", folder / "video", "--feed-source", "auto", "--scale", "0.375"});
    awaitSource("image");
    steam.world()->refusesView = true;
    awaitSource("v4l2");
    steam.world()->refusesView = false;
    std::filesystem::remove(folder / "video");
    awaitSource("image");
    stop();
}

TEST_F(FullGuest, TheRoomIsFollowedThroughEveryFaultAndARestart) {
    FL_CONTINUE_IN_GUEST();
    seeTheRoomButNotThePanels();
    followTheRoomAsItChanges();
    surviveTheCameraAndAFullDisk();
    rememberTheRoom();
}

}  // namespace
}  // namespace fl::test
