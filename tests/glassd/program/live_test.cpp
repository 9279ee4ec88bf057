// glassd at work under SteamVR: Glass Shell's sequence, overlays, and when it draws.
#include <csignal>
#include <map>
#include <random>

#include "core/base/text.h"
#include "supervised.h"
#include "support/places.h"

namespace fl::test {
namespace {

using std::filesystem::perms;

class Live : public Supervised {
protected:
    void awaitAnotherFrame(int submissions) const {
        ASSERT_TRUE(eventually([&] { return overlay().submissions > submissions; }));
    }

    // How many frames follow `change`, from a glassd that has come to rest.
    int framesAfter(const std::function<void(World&)>& change) const {
        awaitWakeUps(8);
        const int before = overlay().submissions;
        change(*steam.world());
        awaitWakeUps(40);
        return overlay().submissions - before;
    }

    void churn(int changes);
};

// Glass Shell pops an element only if its cell has the size that it expects, within 2.5 texels.
bool pops(const Json& surface, const Json& element) {
    const std::array<double, 4> uv = surface.at("slabs").at(element.at("id").get<std::string>());
    const auto near = [&](double span, const char* texture, const char* side) {
        return std::abs(span * surface.at(texture).get<double>() -
                        element.at(side).get<double>() * surface.at("backdropScale").get<double>()) <= 2.5;
    };
    return near(uv[2] - uv[0], "texW", "w") && near(uv[3] - uv[1], "texH", "h");
}

int alphaInCell(const Image& texture, const Json& cell, double across = 0.5) {
    const std::array<double, 4> uv = cell;
    return texture
        .at(static_cast<int>((uv[0] + (uv[2] - uv[0]) * across) * texture.width),
            static_cast<int>((uv[1] + uv[3]) / 2 * texture.height))
        .a;
}

TEST_F(Live, GlassShellsWholeSequence) {
    steam.world()->gpu = FakeGpu::Works;
    send(window());  // Version 2, as the caps are not known yet.

    // Too early: it is told to come back later, and SteamVR is not started.
    steam.world()->running = false;
    start();
    EXPECT_EQ(glassd->wait().exitCode, 75);
    EXPECT_TRUE(out().is_null());
    steam.world()->running = true;

    start();
    const Json first = settled();
    EXPECT_GT(first["frames"], 0);
    EXPECT_EQ(first["pid"], glassd->id());
    EXPECT_EQ(first["feed"], "off");
    EXPECT_EQ(first["caps"],
              Json::parse(R"(["plates", "holes", "tint", "masks", "coverDz", "none", "offset", "dim",
        "scaleFrom", "unitM", "roomDim", "dimSlab", "holeEdges", "morph", "appearAt", "armed", "exitAt", "tune", "stereo"])"));
    EXPECT_EQ(first["surfaces"]["main"]["key"], prefix + "main");
    EXPECT_EQ(first["surfaces"]["main"]["geometry"], "steam");
    EXPECT_FALSE(first["surfaces"]["main"].contains("quadW"));
    EXPECT_EQ(steam.pixels(prefix + "main").at(120, 60).a, 255);

    // The full spec: stereo, a plate, a slab that materializes, and a popup.
    steam.showPanel(kSteamBar, {0, 1.2f, -1.3f}, {0.37f, 0.037f}, {300, 30});
    Json main = window();
    Json play = slab("play", 100, 40);
    play["appear"] = "materialize";
    main.update({{"stereo", true}, {"slabs", {play}}, {"plates", {slab("tile", 50, 50)}}});
    const Json bar{{"name", "bar"}, {"overlayKey", kSteamBar}, {"texW", 300},
                   {"texH", 30},    {"material", "liquid"},    {"shapes", {slab("", 200, 10)}}};
    send({main, bar}, {{"tune", {{"frost", 1.5}}}});
    const Json full = settled()["surfaces"];
    EXPECT_TRUE(pops(full["main"], play));
    EXPECT_EQ(full["main"]["plates"], Json::array({"tile"}));
    EXPECT_EQ(full["bar"]["geometry"], "steam(rescaled x2.48)");
    EXPECT_EQ(overlay().mouseScale[0], 240);
    EXPECT_EQ(overlay().textureSize[0], 480u);
    const Json& cell = full["main"]["slabs"]["play"];
    EXPECT_TRUE(eventually([&] { return alphaInCell(steam.pixels(prefix + "main"), cell) == 255; }));
    EXPECT_EQ(alphaInCell(steam.pixels(prefix + "main"), cell, 1.5), 255);  // The right eye's.

    // The slab dematerializes, then it and the popup leave.
    main["slabs"][0]["phase"] = 0;
    send({main, bar});
    EXPECT_TRUE(eventually([&] { return alphaInCell(steam.pixels(prefix + "main"), cell) == 0; }));
    main.erase("slabs");
    send(main);
    EXPECT_EQ(settled()["surfaces"].size(), 1u);
    EXPECT_EQ(overlay("bar").handle, 0u);
    EXPECT_TRUE(eventually([&] { return steam.world()->importsHeld == 3; }));

    // While the dashboard is hidden the file is still rewritten, or glassd would be taken to hang.
    steam.world()->dashboard = false;
    const Json hidden = awaitOut([](const Json& status) { return status["dashboard"] == false; });
    EXPECT_EQ(awaitOut([&](const Json& status) { return status["updated"] > hidden["updated"]; })["healthy"],
              true);
    EXPECT_TRUE(glassd->waitForOutput("dash=0 surfaces=1/1 fps="));

    // After a hang it is killed, and its successor finds the locks free.
    glassd->signal(SIGKILL);
    glassd->wait();
    start();
    EXPECT_GT(settled()["frames"], 0);

    stop();
    EXPECT_EQ(out()["exiting"], true);
    EXPECT_EQ(out()["healthy"], false);
    EXPECT_EQ(overlay().handle, 0u);
    EXPECT_FALSE(steam.world()->connected);
}

TEST_F(Live, ItDrawsOnlyWhatWouldChange) {
    send(window());
    start();
    settled();
    EXPECT_EQ(framesAfter([](World& world) { world.headYaw = 0.5f; }), 0);
    EXPECT_EQ(framesAfter([](World& world) { world.head[0] += 0.0005f; }), 0);
    EXPECT_EQ(framesAfter([](World& world) { world.head[0] += 0.01f; }), 1);
    EXPECT_EQ(framesAfter([](World& world) { world.find(kSteamWindow)->centre[1] += 0.05f; }), 1);

    // In stereo a turn moves the eyes.
    Json stereo = window();
    stereo["stereo"] = true;
    send(stereo);
    settled();
    EXPECT_EQ(framesAfter([](World& world) { world.headYaw = 0; }), 1);

    steam.world()->dashboard = false;
    awaitWakeUps(3);
    const FakeOverlay hidden = overlay();
    const int poseQueries = steam.world()->poseQueries;
    steam.world()->head[0] = 0.3f;
    awaitWakeUps(10);
    EXPECT_EQ(steam.world()->poseQueries, poseQueries);
    EXPECT_EQ(overlay().submissions, hidden.submissions);

    send(window());
    EXPECT_EQ(settled()["surfaces"]["main"]["geometry"], "stale(not fetched)");
    awaitWakeUps(5);
    EXPECT_EQ(overlay().submissions, hidden.submissions + 1);
    steam.world()->dashboard = true;
    awaitAnotherFrame(hidden.submissions + 1);
}

TEST_F(Live, AHiddenSurfaceIsWipedOnceAndAnArmedOneIsDrawn) {
    steam.world()->gpu = FakeGpu::Works;
    Json main = window();
    main.update({{"visible", false}, {"armed", true}});
    send(main);
    start({"--dash", "off", "--force"});
    settled();
    awaitAnotherFrame(0);
    EXPECT_EQ(steam.pixels(prefix + "main").at(120, 60).a, 255);

    main["armed"] = false;
    send(main);
    EXPECT_TRUE(eventually([&] { return steam.pixels(prefix + "main").at(120, 60).a == 0; }));
    const int submissions = overlay().submissions;
    send(main);
    settled();
    EXPECT_EQ(overlay().submissions, submissions);
}

TEST_F(Live, AnArmedSurfaceIsDrawnOnceWhateverHappensToTheWindow) {
    Json main = window();
    Json popup = window();
    popup.update({{"name", "popup"}, {"visible", false}, {"armed", true}});
    send({main, popup});
    start();
    settled();
    EXPECT_EQ(framesAfter([](World& world) { world.head[0] += 0.01f; }), 1);
    main["slabs"] = {slab("a", 40, 40)};
    send({main, popup});
    settled();
    EXPECT_EQ(overlay("popup").submissions, 1);

    popup["radius"] = 4;
    send({main, popup});
    settled();
    EXPECT_EQ(overlay("popup").submissions, 2);
}

TEST_F(Live, DumpsShowWhatWasSubmittedAndArePrivate) {
    steam.world()->gpu = FakeGpu::Works;
    send(window());
    start({"--dump", folder / "dump", "--dump-view", "--dump-room", folder / "dump/room.png", "--warmup",
           "1000"});
    settled();
    glassd->signal(SIGUSR1);
    ASSERT_TRUE(glassd->waitForOutput("main-view.png"));
    for (const char* name : {"main.png", "main-view.png", "room.png", "room-known.png"})
        EXPECT_EQ(std::filesystem::status(folder / "dump" / name).permissions(),
                  perms::owner_read | perms::owner_write);
    EXPECT_EQ(readPng(folder / "dump/main.png").at(120, 60), steam.pixels(prefix + "main").at(120, 60));
    stop();

    start({"--once", "--warmup", "0.2", "--dump", folder / "once"});
    EXPECT_EQ(glassd->wait().exitCode, 0);
    EXPECT_EQ(readPng(folder / "once/main.png").at(120, 60).a, 255);
}

TEST_F(Live, ADumpWithNowhereNamedGoesToAPrivateFolderInTmp) {
    // In a namespace of its own, so that it cannot replace a dump of the user's.
    std::vector<std::string> words{"unshare",
                                   "-Urm",
                                   "sh",
                                   "-c",
                                   R"(mkdir -p "$0" /tmp/lgs && mount --bind "$0" /tmp/lgs && exec "$@")",
                                   folder / "tmp",
                                   "env"};
    if (run(words).exitCode != 0) GTEST_SKIP() << "needs user namespaces";
    std::ranges::copy(command(), std::back_inserter(words));
    send(window());
    glassd.emplace(words, environment());
    settled();
    glassd->signal(SIGUSR1);
    ASSERT_TRUE(glassd->waitForOutput("wrote /tmp/lgs/glassd-dump/main.png"));
    const Path dump = folder / "tmp/glassd-dump";
    EXPECT_EQ(std::filesystem::status(dump).permissions(), perms::owner_all);
    for (const char* name : {"main.png", "room.png", "room-known.png"})
        EXPECT_EQ(std::filesystem::status(dump / name).permissions(), perms::owner_read | perms::owner_write);
    stop();
}

TEST_F(Live, ASpecIsFoundWhereInotifyCannotSeeIt) {
    const Path link = folder / "later/glassd.json";
    send(window());
    start({"--spec", link});
    EXPECT_EQ(awaitOut([](const Json&) { return true; })["frames"], 0);
    std::filesystem::create_directory(link.parent_path());
    std::filesystem::create_symlink(specFile, link);
    settled();
    send(window());
    EXPECT_EQ(settled()["seq"], 2);
}

TEST_F(Live, ATestBackdropFollowsTheSpecWithoutSteamVr) {
    steam.world()->running = false;
    send(window());
    start({"--test-backdrop", "stripes"});
    EXPECT_EQ(settled()["surfaces"]["main"]["geometry"], "test");
    send(Json::array());
    EXPECT_TRUE(settled()["surfaces"].empty());
    stop();
}

TEST_F(Live, ASecondInstanceIsToldToComeBackLater) {
    send(window());
    glassd.emplace(std::vector<std::string>{buildFolder() / "bin/glassd", "--spec", specFile, "--key-prefix",
                                            prefix, "--no-feed"},
                   environment());
    const Path ownOut = std::exchange(outFile, "/dev/shm/lgs/" + prefix + "out.json");
    settled();
    for (const auto& clash :
         {std::vector<std::string>{"--out", ownOut}, {"--key-prefix", "glassd-test-other."}}) {
        const Outcome second = run(command(clash), environment());
        EXPECT_EQ(second.exitCode, 75);
        EXPECT_TRUE(second.says("another glassd holds")) << second.output;
    }
    EXPECT_EQ(out()["pid"], glassd->id());
    glassd->signal(SIGHUP);
    EXPECT_EQ(glassd->wait().exitCode, 0);
}

TEST_F(Live, ItDiesWithItsParentUnlessToldNotTo) {
    send(window());
    for (const bool orphanOk : {false, true}) {
        std::vector<std::string> words = command({orphanOk ? "--orphan-ok" : "--mono", "--timeout", "200"});
        words.insert(words.begin(), {"sh", "-c", R"("$@" & wait)", "sh"});
        std::filesystem::remove(outFile);
        glassd.emplace(words, environment());
        const int child = settled()["pid"];
        glassd->signal(SIGKILL);
        glassd->wait();
        if (orphanOk) {
            awaitWakeUps(20);
            EXPECT_FALSE(out().contains("exiting"));
            ::kill(child, SIGTERM);
        }
        EXPECT_TRUE(eventually([&] { return out().contains("exiting"); }));
        EXPECT_EQ(run({"flock", outFile.string() + ".lock", "true"}).exitCode, 0);
    }
}

TEST_F(Live, TheDoctorNamesWhatIsWrong) {
    const Outcome well = run(command({"--doctor"}), environment());
    EXPECT_EQ(well.exitCode, 0) << well.output;
    EXPECT_TRUE(well.says("IVRSystem_026, IVROverlay_028, IVRIPCResourceManagerClient_003")) << well.output;
    EXPECT_TRUE(well.says("window (0.30, 0.31) (0.68, 0.31) (0.68, 0.69) (0.30, 0.69); bar not placed"))
        << well.output;

    steam.world()->refusesImports = true;
    writeFile(folder / ".config/liquid-glass-frame/feed.cfg", asBytes("1 2"));
    std::vector<std::string> variables = environment();
    variables.push_back("HOME=" + folder.string());
    const Outcome ill = run(command({"--doctor", "--feed", folder / "video"}), variables);
    EXPECT_EQ(ill.exitCode, 1);
    for (const char* line :
         {"ok    SteamVR", "ok    GPU", "FAIL  dmabuf", "FAIL  camera", "FAIL  calibration"})
        EXPECT_TRUE(ill.says(line)) << ill.output;
}

struct Footprint {
    ptrdiff_t descriptors;
    long residentKb;
};

Footprint footprintOf(int process) {
    const Outcome memory = run({"sed", "-n", "s/^VmRSS://p", fl::format("/proc/{}/status", process)});
    return {std::distance(std::filesystem::directory_iterator(fl::format("/proc/{}/fd", process)), {}),
            std::stol(memory.output)};
}

// Focus moves, cards, buttons and now and then a sheet, on a window of the real size. Ghosts run out by the
// clock, so whether a re-pack is ever needed depends on the machine's pace: atlas_test.cpp checks that at a
// set one.
void Live::churn(int changes) {
    steam.world()->readsPixels = false;
    Json main = window();
    main.update({{"texW", 1920}, {"texH", 1080}});
    send(main);
    start();
    const Json empty = settled()["surfaces"]["main"];

    std::minstd_rand random(1);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    std::map<std::string, Json> slabs;
    Json before = empty["slabs"];
    Footprint warm{};
    int moves = 0;
    for (int change = 0; change < changes; ++change) {
        const std::string id = fl::format("s{}", below(6));
        if (slabs.erase(id) == 0 || below(2) == 0) {
            slabs[id] =
                id == "s0" && below(4) == 0 ? slab(id, 900, 700) : slab(id, 60 + below(300), 40 + below(200));
        }
        main["slabs"] = Json::array();
        for (const auto& entry : slabs) main["slabs"].push_back(entry.second);
        const int repacks = timesLogged("re-packed");
        send(main);
        const Json surface = settled()["surfaces"]["main"];
        ASSERT_EQ(surface["texH"], empty["texH"]);
        ASSERT_EQ(surface["backdrop"], empty["backdrop"]);
        ASSERT_EQ(surface["slabs"].size(), slabs.size()) << change;

        std::vector<std::array<double, 4>> cells{surface["backdrop"]};
        bool moved = false;
        for (const auto& [name, uv] : surface["slabs"].items()) {
            const std::array<double, 4> cell = uv;
            ASSERT_TRUE(cell[0] >= 0 && cell[1] >= 0 && cell[2] <= 1 && cell[3] <= 1) << change;
            ASSERT_TRUE(pops(surface, slabs[name])) << change;
            for (const auto& other : cells)
                ASSERT_TRUE(cell[0] >= other[2] || other[0] >= cell[2] || cell[1] >= other[3] ||
                            other[1] >= cell[3])
                    << change;
            cells.push_back(cell);
            moved = moved || (name != id && before[name] != uv);
        }
        ASSERT_TRUE(!moved || timesLogged("re-packed") > repacks) << change;
        moves += moved ? 1 : 0;
        before = surface["slabs"];
        if (change == changes / 5) warm = footprintOf(glassd->id());
    }
    awaitWakeUps(5);
    const Footprint end = footprintOf(glassd->id());
    std::cout << fl::format("{} changes, {} moved a live cell; descriptors {} to {}, resident {} to {} kB\n",
                            changes, moves, warm.descriptors, end.descriptors, warm.residentKb,
                            end.residentKb);
    EXPECT_LE(end.descriptors, warm.descriptors + 1);  // The out file may be open at that moment.
    EXPECT_LT(end.residentKb, warm.residentKb + 1024);
    EXPECT_EQ(steam.world()->importsTried, 3);
    stop();
}

TEST_F(Live, LayoutChangesMoveNoCellUnannouncedAndLeakNothing) {
    churn(400);
}

using FullLive = Live;

TEST_F(FullLive, TenThousandLayoutChanges) {
    churn(10'000);
}

}  // namespace
}  // namespace fl::test
