// What one camera frame costs: on the CPU to reduce, mask and compare it, and on the GPU to map it.
#include <benchmark/benchmark.h>

#include "gpu/timer.h"
#include "room/map.h"
#include "room/picture.h"

namespace {

using namespace fl;

void reduceAFrame(benchmark::State& state) {
    // As many buffers as the camera has, so that a frame is not still in the nearest caches.
    constexpr size_t kRowBytes = size_t{1920} * 3;
    const std::vector<uint8_t> frames(kRowBytes * 1080 * 2, 90);
    Image picture;
    for (size_t frame = 0; state.KeepRunning(); ++frame) {
        room::reduce({&frames[frame % 2 * frames.size() / 2], 1920, 1080, kRowBytes}, picture);
        benchmark::DoNotOptimize(picture.pixels.data());
    }
}

void maskAndCompare(benchmark::State& state) {
    const std::vector<room::Mask> masks(6, {{-0.49f, 0.275f, -1.43f}, {0.98f, 0, 0}, {0, -0.55f, 0}});
    room::Sighting sighting{.picture = Image(480, 270, {90, 90, 90, 255})};
    const room::Glimpse before(sighting);
    while (state.KeepRunning()) {
        room::cutOut(masks, sighting);
        benchmark::DoNotOptimize(room::Glimpse(sighting).differsFrom(before));
    }
}

// GPU time. At 60 frames a second one update in 30 also renews the fill; a shot always does.
void updateTheMap(benchmark::State& state, double secondsBetweenFrames) {
    const gpu::Device device;
    gpu::Timer timer(device);
    room::Map map(device, 2.2f);
    room::Sighting sighting{.picture = Image(480, 270, {90, 120, 150, 255}), .weight = 0.45f};
    while (state.KeepRunning()) {
        sighting.seconds += secondsBetweenFrames;
        sighting.eye.orientation *= glm::angleAxis(0.013f, Vec3(0, 1, 0));
        gpu::runNow(device, [&](VkCommandBuffer commands) {
            timer.start(commands);
            map.integrate(commands, sighting);
            timer.stop(commands);
        });
        state.SetIterationTime(timer.milliseconds().value_or(0) / 1000);
    }
    state.SetLabel(device.properties().deviceName);
}

// NOLINTBEGIN(bugprone-throwing-static-initialization): how benchmarks are registered.
BENCHMARK(reduceAFrame)->Unit(benchmark::kMillisecond);
BENCHMARK(maskAndCompare)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(updateTheMap, streaming, 1.0 / 60)
    ->Unit(benchmark::kMillisecond)
    ->UseManualTime()
    ->Iterations(960);
BENCHMARK_CAPTURE(updateTheMap, shot, 0.8)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(480);
// NOLINTEND(bugprone-throwing-static-initialization)

}  // namespace

BENCHMARK_MAIN();
