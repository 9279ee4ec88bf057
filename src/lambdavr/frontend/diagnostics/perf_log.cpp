#include "lambdavr/frontend/diagnostics/perf_log.h"

#include <utility>

#include "core/base/text.h"

namespace fl::frontend {

std::optional<std::string> PerfLog::add(const FrameTimes& frame) {
    constexpr double kLineSeconds = 10;
    constexpr double kMissedPeriods = 1.5;

    const std::optional<double> last = std::exchange(lastFrameSeconds_, frame.nowSeconds);
    if (!last) return std::nullopt;
    const double interval = frame.nowSeconds - *last;
    ++sums_.frames;
    if (frame.periodSeconds > 0 && interval > kMissedPeriods * frame.periodSeconds) ++sums_.missed;
    sums_.seconds += interval;
    sums_.cpuMilliseconds += frame.cpuMilliseconds;
    sums_.gpuMilliseconds += frame.gpuMilliseconds;
    return sums_.seconds >= kLineSeconds ? flush() : std::nullopt;
}

std::optional<std::string> PerfLog::flush() {
    const Sums sums = std::exchange(sums_, {});
    if (sums.frames == 0) return std::nullopt;
    const auto frames = static_cast<double>(sums.frames);
    return fl::format("[vr-perf] fps={:.1f} missed={} cpu_ms={:.3f} gpu_ms={:.3f}", frames / sums.seconds,
                      sums.missed, sums.cpuMilliseconds / frames, sums.gpuMilliseconds / frames);
}

}  // namespace fl::frontend
