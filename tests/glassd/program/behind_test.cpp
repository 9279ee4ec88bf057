// glassd --behind, with another program's overlay in the double of SteamVR.
#include "supervised.h"
#include "support/places.h"

namespace fl::test {
namespace {

constexpr const char* kChat = "example.chat";

class Behind : public Supervised {
protected:
    FakeOverlay glass() const { return overlay(kChat); }

    void change(const std::function<void(FakeOverlay&)>& edit) const { edit(*steam.world()->find(kChat)); }

    // How far the farthest corner of the glass is from the overlay's, as SteamVR would show both.
    float texelsOff(float height) const {
        const FakeOverlay ours = glass();
        const FakeOverlay theirs = steam.overlay(kChat);
        if (!ours.visible) return 1e6f;
        const auto column = [&](size_t x) {
            return Vec3(ours.transform[x], ours.transform[4 + x], ours.transform[8 + x]);
        };
        const Vec2 texels(ours.textureSize[0] / ((ours.flags & (1u << 10)) != 0 ? 2 : 1),
                          ours.textureSize[1]);
        const Vec2 metres = ours.metres[0] * Vec2(1, texels.y / texels.x / ours.texelAspect);
        const Pose place{glm::angleAxis(theirs.yaw, Vec3(0, 1, 0)),
                         {theirs.centre[0], theirs.centre[1], theirs.centre[2]}};
        if ((place.inverse() * column(3)).z >= 0) return 1e6f;  // It would be drawn in front.

        float most = 0;
        for (const Vec2& corner : {Vec2(-0.5f), Vec2(0.5f), Vec2(-0.5f, 0.5f), Vec2(0.5f, -0.5f)}) {
            const Vec3 found = column(3) + column(0) * corner.x * metres.x + column(1) * corner.y * metres.y;
            most = std::max(most,
                            glm::distance(found, place * Vec3(corner * Vec2(theirs.metres[0], height), 0)));
        }
        return most / (metres.x / texels.x);
    }

    void expectFollowed(float height) const {
        EXPECT_TRUE(eventually([&] { return texelsOff(height) < 1; }, std::chrono::seconds(30)))
            << texelsOff(height);
    }

    void expectHidden() const {
        EXPECT_TRUE(eventually([&] { return !glass().visible; }));
    }
};

TEST_F(Behind, ItFollowsAnOverlayThatAppearsMovesResizesHidesAndRestarts) {
    steam.world()->gpu = FakeGpu::Works;
    steam.world()->dashboard = false;
    start({"--behind", kChat, "--behind", "example.other", "--behind", kChat});
    EXPECT_EQ(awaitOut([](const Json& status) { return status["frames"] > 0; })["surfaces"].size(), 2u);
    EXPECT_FALSE(glass().visible);

    steam.showPanel(kChat, {0.2f, 1.5f, -1}, {0.2f, 0.1f}, {800, 400});
    expectFollowed(0.1f);
    EXPECT_TRUE(eventually([&] {
        const Image texture = steam.pixels(prefix + kChat);
        return texture.width > 500 && texture.at(texture.width / 4, texture.height / 2).a == 255;
    }));
    EXPECT_EQ(glass().flags & (1u << 16),
              0u);  // It takes no input; the double has no call that could ask for any.

    change([](FakeOverlay& chat) { chat.centre = {-0.7f, 1.2f, -0.9f}, chat.yaw = 0.6f; });
    expectFollowed(0.1f);
    const int imports = steam.world()->importsTried;
    change([](FakeOverlay& chat) { chat.metres = {0.21f, 0.097f}; });
    expectFollowed(0.097f);
    EXPECT_LE(steam.world()->importsTried, imports + 2);  // The ring fills, and is not made anew.
    change([](FakeOverlay& chat) { chat.metres = {0.12f, 0.3f}; });
    expectFollowed(0.3f);
    EXPECT_TRUE(eventually([&] { return glass().textureSize[1] > glass().textureSize[0]; }));

    change([](FakeOverlay& chat) { chat.visible = false; });
    expectHidden();
    change([](FakeOverlay& chat) { chat.visible = true; });
    expectFollowed(0.3f);

    steam.destroyOverlay(kChat);
    expectHidden();
    steam.showPanel(kChat, {0, 1.6f, -4}, {0.3f, 0.1f}, {3, 1});
    expectFollowed(0.1f);
    steam.showPanel(kChat, {0.5f, 1.6f, -2}, {0.3f, 0.2f}, {3, 2});  // With no time between.
    expectFollowed(0.2f);
    EXPECT_FALSE(overlay("example.other").visible);
    stop();
}

TEST_F(Behind, ItTakesTheOverlaysCurveOrderOpacityCarrierAndTexturesShape) {
    steam.showPanel(kChat, {0, 1.5f, -1}, {0.4f, 0.4f}, {1, 1});
    change([](FakeOverlay& chat) {
        chat.textureSize = {800, 200};
        chat.curvature = 0.2f, chat.pitch = 0.1f, chat.alpha = 0.5f, chat.sortOrder = 7, chat.carrier = 2;
    });
    start({"--behind", kChat, "--mono"});
    expectFollowed(0.1f);
    const FakeOverlay ours = glass();
    EXPECT_EQ(std::tuple(ours.curvature, ours.pitch, ours.alpha, ours.sortOrder, ours.carrier),
              std::tuple(0.2f, 0.1f, 0.5f, 7u, 2u));

    steam.world()->head[2] = -2;  // From there the glass would hide it.
    expectHidden();
    stop();
}

TEST_F(Behind, ItRunsBesideTheDropIn) {
    if (run({"unshare", "-Urm", "true"}).exitCode != 0) GTEST_SKIP() << "needs user namespaces";
    // In a namespace of its own, as both use the usual files in /dev/shm/lgs.
    const char* script = R"(mount -t tmpfs tmpfs /dev/shm && mkdir /dev/shm/lgs && cd /dev/shm/lgs &&
        exec flock glassd.lock flock glassd-out.json.lock "$@")";
    steam.showPanel(kChat, {0, 1.5f, -1}, {0.2f, 0.1f}, {2, 1});
    const Outcome outcome =
        run({"unshare", "-Urm", "sh", "-c", script, "sh", "env", buildFolder() / "bin/glassd", "--behind",
             kChat, "--no-feed", "--once", "--warmup", "0", "--dump", folder},
            environment());
    EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
    EXPECT_TRUE(outcome.says("example.chat.png")) << outcome.output;
}

}  // namespace
}  // namespace fl::test
