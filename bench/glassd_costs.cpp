// What glassd costs apart from its GPU work, under the double of SteamVR: CPU time in use, wake-ups while
// hidden, how soon it notices the dashboard, and the time from a new spec to its out file. Exits 1 if a
// target is missed.
#include <algorithm>
#include <cmath>
#include <fstream>
#include <random>
#include <thread>

#include <poll.h>
#include <sys/inotify.h>

#include "core/base/error.h"
#include "core/base/log.h"
#include "support/steamvr/steam.h"

namespace {

using namespace fl;
using namespace std::chrono_literals;

double seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

struct Usage {
    double cpuSeconds = 0;
    double wakeUps = 0;
};

// Of the loop and the worker. The software driver's own threads do what a GPU would.
Usage usageOf(int process) {
    Usage sum;
    for (const Path& thread : entriesOf(fl::format("/proc/{}/task", process))) {
        std::string word;
        std::ifstream(thread / "comm") >> word;
        if (word != "glassd-worker" && thread.filename() != std::to_string(process)) continue;
        double nanoseconds = 0;
        double sleeps = 0;
        std::ifstream(thread / "schedstat") >> nanoseconds;
        std::ifstream status(thread / "status");
        while (status >> word && word != "voluntary_ctxt_switches:") continue;
        status >> sleeps;
        sum = {sum.cpuSeconds + nanoseconds / 1e9, sum.wakeUps + sleeps};
    }
    FL_ASSERT(sum.cpuSeconds > 0 && sum.wakeUps > 0);
    return sum;
}

// Of the size that a Steam Frame's has, with broad shapes in it.
Image headsetView() {
    Image view(1920, 1080);
    for (int y = 0; y < view.height; ++y) {
        for (int x = 0; x < view.width; ++x) {
            const auto level =
                static_cast<uint8_t>(120 + 50 * std::sin(x / 400.0) + (y / 300 + x / 500) % 2 * 40);
            view.at(x, y) = {level, level, static_cast<uint8_t>(level / 2), 255};
        }
    }
    return view;
}

bool report(const char* name, double value, double target, const std::string& detail) {
    logInfo("{:<34} {:>7.2f}  (target {}: {})  {}", name, value, target, value <= target ? "met" : "MISSED",
            detail);
    return value <= target;
}

double quantile(std::vector<double> samples, double share) {
    std::ranges::sort(samples);
    return samples[static_cast<size_t>(share * static_cast<double>(samples.size() - 1))];
}

class Costs {
public:
    explicit Costs(const Path& folder)
        : folder_(folder), steam_(folder / "steamvr"), events_(::inotify_init1(IN_CLOEXEC)) {
        steam_.world()->gpu = test::FakeGpu::SkipsWork;
        steam_.world()->readsPixels = false;
        steam_.showView(headsetView());
        steam_.showPanel(test::kSteamBar, {0, 1.2f, -1.3f}, {0.37f, 0.033f}, {1800, 160});
        ::inotify_add_watch(events_.get(), folder.c_str(), IN_MOVED_TO);
        const std::vector<std::string> command{programFolder() / "glassd",
                                               "--spec",
                                               folder / "spec.json",
                                               "--out",
                                               folder / "out.json",
                                               "--key-prefix",
                                               "glassd-bench.",
                                               "--feed-source",
                                               "image"};
        glassd_.emplace(command, steam_.environment(true));
        changeLayout();
    }

    // Every frame is drawn, and the room is followed at its full rate.
    bool drain() {
        steam_.world()->headSways = true;
        std::this_thread::sleep_for(3s);
        const auto counts = [&] {
            const int frames = steam_.overlay("glassd-bench.main").submissions;
            const int views = steam_.world()->viewsAcquired;
            return glm::dvec3(usageOf(glassd_->id()).cpuSeconds, frames, views);
        };
        const glm::dvec3 before = counts();
        const double start = seconds();
        std::this_thread::sleep_for(20s);
        const glm::dvec3 rates = (counts() - before) / (seconds() - start);
        steam_.world()->headSways = false;
        if (glassd_->output().find("live image") == std::string::npos)
            fail("no stream: {}", glassd_->output());
        return report("% of a core, open, head moving", rates.x * 100, 2.6,
                      fl::format("{:.0f} frames and {:.0f} views a second", rates.y, rates.z));
    }

    bool wakeUps() {
        steam_.world()->dashboard = false;
        std::this_thread::sleep_for(3s);
        const auto count = [&] { return usageOf(glassd_->id()).wakeUps; };
        const double before = count();
        const double start = seconds();
        std::this_thread::sleep_for(10s);
        return report("wake-ups a second while hidden", (count() - before) / (seconds() - start), 25,
                      "with shots");
    }

    // Until the first frame after it has reached SteamVR.
    bool dashboardLatency() {
        std::vector<double> samples;
        for (int round = 0; round < 60; ++round) {
            steam_.world()->dashboard = false;
            std::this_thread::sleep_for(std::chrono::microseconds(100'000 + random_() % 50'000));
            const double start = seconds();
            steam_.world()->dashboard = true;
            const auto submittedAt = [&] { return steam_.overlay("glassd-bench.main").submittedAt; };
            FL_ASSERT(test::eventually([&] { return submittedAt() > start; }));
            samples.push_back((submittedAt() - start) * 1000);
        }
        return report(
            "dashboard to first frame, ms, most", quantile(samples, 1), 50,
            fl::format("median {:.1f}, p95 {:.1f}", quantile(samples, 0.5), quantile(samples, 0.95)));
    }

    bool specLatency() {
        std::vector<double> samples;
        for (int round = 0; round < 600; ++round) {
            std::this_thread::sleep_for(std::chrono::microseconds(10'000 + random_() % 10'000));
            samples.push_back(changeLayout() * 1000);
        }
        return report("spec to out file, ms, median", quantile(samples, 0.5), 1,
                      fl::format("p95 {:.2f}, most {:.2f}", quantile(samples, 0.95), quantile(samples, 1)));
    }

private:
    // The bar, and the window with three slabs, of which one changes. Both are in stereo.
    // Returns the seconds until the out file has it.
    double changeLayout() {
        const std::string spec = fl::format(
            R"({{"seq": {}, "surfaces": [{{"name": "main", "overlayKey": "{}", "texW": 1920, "texH": 1080, "radius": 81, "stereo": true,
            "slabs": [{{"id": "tabs", "x": -124, "y": 300, "w": 96, "h": 420, "r": 48}},
                      {{"id": "toolbar", "x": 660, "y": 1020, "w": 600, "h": 114, "r": 57}},
                      {{"id": "focus", "x": {}, "y": 300, "w": {}, "h": 200, "r": 24, "hole": true}}]}},
            {{"name": "bar", "overlayKey": "{}", "texW": 1800, "texH": 160, "material": "liquid", "stereo": true,
             "shapes": [{{"x": 40, "y": 30, "w": 100, "h": 100, "r": 50}}, {{"x": 180, "y": 30, "w": 1200, "h": 100, "r": 50}}]}}]}})",
            ++sequence_, test::kSteamWindow, random_() % 1500, 150 + random_() % 4 * 50, test::kSteamBar);
        const double start = seconds();
        writeFile(folder_ / "spec.json", asBytes(spec));
        const std::string echo = fl::format(R"("seq":{},)", sequence_);
        const Path out = folder_ / "out.json";
        while (!std::filesystem::exists(out) ||
               asText(readFile(out, 1 << 20)).find(echo) == std::string::npos) {
            std::array<char, 4096> events;
            pollfd source{events_.get(), POLLIN};
            if (::poll(&source, 1, 60'000) <= 0 || ::read(events_.get(), events.data(), events.size()) <= 0)
                fail("glassd does not answer: {}", glassd_->output());
        }
        return seconds() - start;
    }

    Path folder_;
    test::Steam steam_;
    Descriptor events_;
    std::optional<test::Process> glassd_;
    std::minstd_rand random_{1};
    int sequence_ = 0;
};

}  // namespace

int main() {
    const Path folder = fl::format("/dev/shm/glassd-bench-{}", ::getpid());
    bool met = false;
    try {
        Costs costs(folder);
        met = costs.drain();
        met &= costs.wakeUps();
        met &= costs.dashboardLatency();
        met &= costs.specLatency();
    } catch (const std::exception& error) {
        logError("{}", error.what());
    }
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
    std::filesystem::remove("/dev/shm/lgs/glassd-bench.room.bin", ignored);
    return met ? 0 : 1;
}
