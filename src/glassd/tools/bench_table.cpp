#include "glassd/tools/bench_table.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>

#include "core/base/log.h"
#include "glassd/daemon/backdrop.h"
#include "glassd/daemon/screen.h"
#include "glassd/room/picture.h"
#include "glassd/tools/bench_scenes.h"
#include "graphics/glass/live_glass.h"

namespace fl::glassd {
namespace {

constexpr double kFrameSeconds = 1.0 / 72;

enum class Moving { OnlyTheEye, OnePiece, Everything };

double medianOf(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

template <typename Work>
double cpuMsOf(int frames, const Work& work) {
    std::vector<double> samples(frames);
    for (int frame = 0; frame < frames; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        work(frame);
        samples[frame] =
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    return medianOf(samples);
}

// The last plate slides, or else the last slab, or else the cover. Or they all do, and the cover also
// shrinks.
void move(glass::Surface& surface, Moving moving, float px) {
    std::vector<glass::RoundRect*> pieces;
    pieces.reserve(surface.shapes.size() + surface.slabs.size() + surface.plates.size());
    for (glass::RoundRect& shape : surface.shapes) pieces.push_back(&shape);
    for (glass::Slab& slab : surface.slabs) pieces.push_back(&slab.shape);
    for (glass::Plate& plate : surface.plates) pieces.push_back(&plate.shape);
    for (glass::RoundRect* piece : std::span(pieces).last(moving == Moving::Everything ? pieces.size() : 1))
        piece->corner += px;
    if (moving != Moving::Everything) return;
    for (glass::RoundRect& shape : surface.shapes) shape.size -= px;
}

Options overTheTestRoom() {
    Options options;
    options.testBackdrop = "room";
    return options;
}

class Table {
public:
    explicit Table(int frames) : frames_(frames) {}

    void print() {
        logInfo("{}. GPU milliseconds a frame, with all glass redrawn and the eye moving.\n",
                device_.properties().deviceName);
        logInfo("| Scene | Mono | Stereo | A piece moves | All move |\n|---|---|---|---|---|");
        for (const BenchScene& scene : usualScenes()) {
            logInfo("| {} | {:.3f} | {:.3f} | {:.3f} | {:.3f} |", scene.name, gpuMsOf(scene, {.mono = true}),
                    gpuMsOf(scene, {}), gpuMsOf(scene, {.mono = true}, Moving::OnePiece),
                    gpuMsOf(scene, {.mono = true}, Moving::Everything));
        }
        logInfo("\n| Random plates + slabs | Scale 0.25 | 0.75 | 1.5 |\n|---|---|---|---|");
        for (const auto& [plates, slabs] : {std::pair(1, 0), {2, 4}, {8, 16}, {16, 32}, {32, 64}}) {
            const BenchScene scene = randomScene(plates, slabs);
            const auto at = [&](float scale) { return gpuMsOf(scene, {.scale = scale, .mono = true}); };
            logInfo("| {} | {:.3f} | {:.3f} | {:.3f} |", scene.name, at(0.25f), at(0.75f), at(1.5f));
        }
        logInfo("\n- A map update while streaming: {:.3f} ms of GPU, on average",
                mapUpdateMs(1 / Options().feedHz));
        logInfo("- A map update for a shot: {:.3f} ms of GPU", mapUpdateMs(0.8));
        logInfo("- Reducing a 1080p frame: {:.3f} ms of CPU", reduceMs());
        logInfo("- Masking and judging it: {:.3f} ms of CPU", maskMs());
    }

private:
    template <typename Record>
    double timed(const Record& record) {
        VkCommandBuffer recording = commands_.begin();
        timer_.start(recording);
        record(recording);
        timer_.stop(recording);
        commands_.submit();
        commands_.wait();
        return timer_.milliseconds().value_or(0);
    }

    // Each surface is ahead at the window's distance, and the head sways as a reader's does.
    static glass::Viewpoint viewpointOf(const glass::Surface& surface, double now) {
        constexpr float kStep = glass::kDefaultMetresPerPx;
        const Vec3 corner(Vec2(surface.size) * Vec2(-kStep, kStep) / 2.0f, -1.43f);
        const Vec3 head(0.01 * std::sin(now * 3), 0, 0);
        const Vec3 toRight(0.032f, 0, 0);
        return {{corner, {kStep, 0, 0}, {0, -kStep, 0}}, {head - toRight, head + toRight}};
    }

    double gpuMsOf(const BenchScene& scene, const glass::LiveGlassOptions& options,
                   Moving moving = Moving::OnlyTheEye) {
        glass::LiveGlass liveGlass(options);
        std::vector<std::unique_ptr<Screen>> screens(scene.surfaces.size());
        for (std::unique_ptr<Screen>& screen : screens) screen = makePrivateScreen(device_);
        std::vector<glass::Picture> pictures(screens.size());
        std::vector<double> samples;
        for (int frame = 0; frame < frames_; ++frame) {
            const double now = frame == 0 ? 0 : 10 + frame * kFrameSeconds;  // By then shadows have settled.
            glass::Description description{.surfaces = scene.surfaces};
            for (glass::Surface& surface : description.surfaces) surface.stereo = true;
            if (moving != Moving::OnlyTheEye)
                move(description.surfaces.front(), moving, static_cast<float>(frame % 8 * 3));
            liveGlass.apply(std::move(description), {now});
            samples.push_back(timed([&](VkCommandBuffer commands) {
                std::vector<glass::Job> jobs;
                for (size_t index = 0; const glass::LiveSurface& live : liveGlass.surfaces()) {
                    pictures[index] = liveGlass.picture(live, now);
                    jobs.push_back({pictures[index], viewpointOf(live.description(), now),
                                    *screens[index]->open(commands, live.layout(), now)});
                    ++index;
                }
                renderer_.draw(commands, room_, jobs);
            }));
        }
        return medianOf(samples);
    }

    // The mean, because only some updates renew the fill.
    double mapUpdateMs(double secondsApart) {
        room::Map map(device_, glass::RoomSphere().radius);
        room::Sighting sighting{.picture = Image(480, 270, {90, 120, 150, 255}), .weight = 0.45f};
        double sum = 0;
        for (int frame = 0; frame < frames_; ++frame) {
            sighting.seconds += secondsApart;
            sighting.eye.orientation *= glm::angleAxis(2 * kPi / static_cast<float>(frames_), Vec3(0, 1, 0));
            sum += timed([&](VkCommandBuffer commands) { map.integrate(commands, sighting); });
        }
        return sum / frames_;
    }

    double reduceMs() const {
        // As many buffers as the camera has, so that a frame is not still in the nearest caches.
        constexpr size_t kRowBytes = size_t{1920} * 3;
        std::vector<uint8_t> buffers(kRowBytes * 1080 * 2);
        std::iota(buffers.begin(), buffers.end(), uint8_t{0});
        Image picture;
        return cpuMsOf(frames_, [&](int frame) {
            room::reduce({&buffers[frame % 2 * buffers.size() / 2], 1920, 1080, kRowBytes}, picture);
        });
    }

    double maskMs() const {
        const std::vector<room::Mask> masks(6, {{-0.49f, 0.275f, -1.43f}, {0.98f, 0, 0}, {0, -0.55f, 0}});
        room::Sighting sighting{.picture = Image(480, 270, {90, 90, 90, 255})};
        room::Survey survey(glass::RoomSphere().radius);
        return cpuMsOf(frames_, [&](int) {
            room::cutOut(masks, sighting);
            room::isFlat(sighting.picture);
            survey.judge(sighting);
        });
    }

    int frames_;
    gpu::Device device_{{.application = "glassd"}};
    Backdrop backdrop_{overTheTestRoom(), device_, nullptr, nullptr};
    glass::Renderer renderer_{device_};
    glass::Room room_{renderer_, backdrop_.view(), backdrop_.width(), {}};
    gpu::Timer timer_{device_};
    gpu::Commands commands_{device_};
};

}  // namespace

void printBenchTable(int frames) {
    Table(frames).print();
}

}  // namespace fl::glassd
