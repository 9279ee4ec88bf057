// Times the client and the renderer on fixed tours of three maps, with the game running. At each of six spots
// the player turns a full circle in 180 frames of 1/90 s. docs/rendering.md has the results.
#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "base/error.h"
#include "base/log.h"
#include "client/client.h"
#include "console/console.h"
#include "gpu/timer.h"
#include "gpu/transfer.h"
#include "render/renderer.h"
#include "server/server.h"

namespace fl {
namespace {

constexpr int kFramesPerSpot = 180;
constexpr double kFrameSeconds = 1.0 / 90;

struct Tour {
    const char* map;
    std::array<Vec3, 6> spots;
};

constexpr std::array<Tour, 3> kTours{{
    {"c0a2",
     {{{32, 272, 12}, {1440, -128, -16}, {1536, 864, 12}, {356, -308, 4}, {1996, -232, 28}, {884, -404, 0}}}},
    {"c0a3",
     {{{2856, -1200, -4},
       {8, -576, -4},
       {-1560, -64, 140},
       {3296, 200, -4},
       {112, -988, -4},
       {192, -1432, -4}}}},
    {"c1a0",
     {{{184, 688, -40},
       {-352, 1296, -40},
       {320, 832, -40},
       {-248, 776, 152},
       {-64, 1088, -40},
       {-520, 1584, -40}}}},
}};

class Samples {
public:
    void add(double value) { values_.push_back(value); }

    // The median and the 95th percentile.
    std::string summary(int decimals) {
        std::ranges::sort(values_);
        return fl::format("{0:.{2}f} / {1:.{2}f}", values_[values_.size() / 2],
                          values_[values_.size() * 95 / 100], decimals);
    }

private:
    std::vector<double> values_;
};

template <typename Work>
double millisecondsOf(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

// 110 degrees each way, and 69 mm apart.
std::array<render::Eye, 2> eyesAt(Vec3 head, Vec3 viewAngles) {
    const float half = glm::radians(55.0f);
    const Fov fov{-half, half, half, -half};
    const Quat orientation = render::eyeOrientation(viewAngles);
    const Vec3 toRight = orientation * Vec3(1.38f, 0, 0);
    return {{{{orientation, head - toRight}, fov}, {{orientation, head + toRight}, fov}}};
}

class Screen {
public:
    explicit Screen(const render::Settings& settings)
        : renderer_(device_, settings),
          target_(device_, {.format = settings.viewFormat,
                            .size = settings.eyeSize,
                            .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                            .layers = 2,
                            .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY}) {
        logInfo("{}, 2 x {} x {}, {} samples, anisotropy {}", device_.properties().deviceName,
                settings.eyeSize.width, settings.eyeSize.height, static_cast<int>(settings.samples),
                settings.anisotropy);
    }

    struct Cost {
        double gpuMilliseconds = 0;
        double recordMilliseconds = 0;
        render::FrameStats stats;
    };

    Cost draw(const scene::Scene& scene, std::span<const render::Eye> eyes) {
        Cost cost;
        VkCommandBuffer recording = commands_.begin();
        timer_.start(recording);
        gpu::transition(recording, target_, gpu::Use::ColourTarget, gpu::Use::ColourTarget,
                        gpu::Contents::Discard);
        cost.recordMilliseconds =
            millisecondsOf([&] { cost.stats = renderer_.record(recording, 0, scene, eyes, target_.view()); });
        timer_.stop(recording);
        commands_.submit();
        commands_.wait();
        cost.gpuMilliseconds = timer_.milliseconds().value_or(0);
        return cost;
    }

    render::Renderer& renderer() { return renderer_; }

private:
    gpu::Device device_;
    render::Renderer renderer_;
    gpu::Texture target_;
    gpu::Timer timer_{device_};
    gpu::Commands commands_{device_};
};

void run(const Tour& tour, server::Server& server, console::Console& console, client::Client& client,
         Screen& screen) {
    server.loadMap(tour.map);
    console.queue("sv_cheats 1; god; noclip");
    console.runQueued();
    server.runFrame({}, kFrameSeconds);
    const auto first = client.update(server.snapshot(), {});
    const double prepare = millisecondsOf([&] { screen.renderer().prepare(*first); });
    const double upload = screen.draw(*first, eyesAt({}, {})).recordMilliseconds;

    Samples gpu;
    Samples record;
    Samples build;
    Samples draws;
    Samples triangles;
    for (const Vec3& spot : tour.spots) {
        for (int frame = 0; frame < kFramesPerSpot; ++frame) {
            const Vec3 angles(0, 360.0f * static_cast<float>(frame) / kFramesPerSpot, 0);
            server.placePlayer(spot);  // Every frame, because the maps' scripts move the player.
            server.runFrame({.viewAngles = angles}, kFrameSeconds);
            const protocol::Snapshot& snapshot = server.snapshot();
            const Vec3 head = spot + snapshot.player.viewOffset;

            std::shared_ptr<const scene::Scene> scene;
            build.add(millisecondsOf(
                [&] { scene = client.update(snapshot, {{render::eyeOrientation(angles), head}}); }));
            const Screen::Cost cost = screen.draw(*scene, eyesAt(head, angles));
            gpu.add(cost.gpuMilliseconds);
            record.add(cost.recordMilliseconds);
            draws.add(cost.stats.draws);
            triangles.add(cost.stats.triangles);
        }
    }
    logInfo(
        "{}: GPU {} ms, record {} ms, client {} ms, {} draws, {} triangles; prepare {:.1f} ms, upload {:.1f} "
        "ms",
        tour.map, gpu.summary(2), record.summary(3), build.summary(3), draws.summary(0), triangles.summary(0),
        prepare, upload);
}

void runAll(const Path& data, const Path& home, const render::Settings& settings) {
    const goldsrc::FileSystem files(data, home, "valve");
    goldsrc::ModelCache models(files);
    console::Console console([&](std::string_view name) -> std::optional<std::string> {
        const std::optional<Bytes> file = files.readIfPresent(name);
        return file ? std::optional(std::string(asText(*file))) : std::nullopt;
    });
    server::Server server(files, models, console);
    client::Client client(files, models, console);
    Screen screen(settings);

    Samples empty;
    for (int frame = 0; frame < kFramesPerSpot; ++frame)
        empty.add(screen.draw({}, eyesAt({}, {})).gpuMilliseconds);
    logInfo("Median / 95th percentile. An empty pass: GPU {} ms", empty.summary(2));
    for (const Tour& tour : kTours) run(tour, server, console, client, screen);
}

}  // namespace
}  // namespace fl

int main(int argc, char** argv) {
    const auto number = [&](int index) { return index < argc ? std::strtol(argv[index], nullptr, 10) : 0; };
    if (argc != 6 || number(3) < 1 || number(3) > 8192 || (number(4) != 1 && number(4) != 4) ||
        number(5) < 1) {
        fl::logError("usage: render_tour DATA HOME EYE_SIZE SAMPLES ANISOTROPY, such as: 2160 4 8");
        return 2;
    }
    try {
        const auto side = static_cast<uint32_t>(number(3));
        fl::runAll(argv[1], argv[2],
                   {.eyeSize = {side, side},
                    .samples = static_cast<VkSampleCountFlagBits>(number(4)),
                    .anisotropy = static_cast<float>(number(5))});
        return 0;
    } catch (const std::exception& error) {
        fl::logError("{}", error.what());
        return 1;
    }
}
