// What glassd costs apart from its GPU work, under the double of SteamVR: wake-ups while hidden, how soon it
// notices the dashboard, and the time from a new spec to its out file. Exits 1 if a target is missed.
#include <algorithm>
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

// The sum of a field over the files that a shell pattern under the process's folder in /proc matches.
double procField(int process, const char* files, const char* field) {
    const std::string script =
        fl::format("awk '/^{}:/ {{ sum += $2 }} END {{ print sum }}' /proc/{}/{}", field, process, files);
    return std::stod(test::run({"sh", "-c", script}).output);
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
    Costs(const Path& folder, const std::vector<std::string>& extra)
        : folder_(folder), steam_(folder / "steamvr"), events_(::inotify_init1(IN_CLOEXEC)) {
        steam_.world()->gpu = test::FakeGpu::SkipsWork;
        steam_.world()->readsPixels = false;
        ::inotify_add_watch(events_.get(), folder.c_str(), IN_MOVED_TO);
        std::vector<std::string> command{
            programFolder() / "glassd", "--spec",       folder / "spec.json", "--out",
            folder / "out.json",        "--key-prefix", "glassd-bench.",      "--no-feed"};
        command.insert(command.end(), extra.begin(), extra.end());
        glassd_.emplace(command, steam_.environment(true));
        changeLayout();
    }

    bool wakeUps() {
        steam_.world()->dashboard = false;
        std::this_thread::sleep_for(3s);
        const auto count = [&] {
            return procField(glassd_->id(), "task/*/status", "voluntary_ctxt_switches");
        };
        const double before = count();
        const double start = seconds();
        std::this_thread::sleep_for(10s);
        return report("wake-ups a second while hidden", (count() - before) / (seconds() - start), 25,
                      "all threads");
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
    // The window with three slabs, of which one changes. Returns the seconds until the out file has it.
    double changeLayout() {
        const std::string spec = fl::format(
            R"({{"seq": {}, "surfaces": [{{"name": "main", "overlayKey": "{}", "texW": 1920, "texH": 1080, "radius": 81,
            "slabs": [{{"id": "tabs", "x": -124, "y": 300, "w": 96, "h": 420, "r": 48}},
                      {{"id": "toolbar", "x": 660, "y": 1020, "w": 600, "h": 114, "r": 57}},
                      {{"id": "focus", "x": {}, "y": 300, "w": {}, "h": 200, "r": 24, "hole": true}}]}}]}})",
            ++sequence_, test::kSteamWindow, random_() % 1500, 150 + random_() % 4 * 50);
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
        Costs costs(folder, {});
        met = costs.wakeUps();
        met &= costs.dashboardLatency();
        met &= costs.specLatency();
    } catch (const std::exception& error) {
        logError("{}", error.what());
    }
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
    return met ? 0 : 1;
}
