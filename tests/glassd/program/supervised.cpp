#include "supervised.h"

#include <csignal>
#include <thread>

#include "core/base/error.h"
#include "support/guest/guest.h"
#include "support/places.h"

namespace fl::test {

Json window() {
    return {{"name", "main"}, {"overlayKey", kSteamWindow}, {"texW", 320}, {"texH", 180}, {"radius", 16}};
}

Json slab(const std::string& id, int width, int height) {
    return {{"id", id}, {"x", 20}, {"y", 20}, {"w", width}, {"h", height}, {"r", 8}};
}

// The guest's shared folder can hold neither a mapped file nor a lock.
Supervised::Supervised()
    : folder(insideGuest() ? Path("/dev/shm/test") : outputFolder()),
      specFile(folder / "lgs/glassd.json"),
      outFile(folder / "lgs/out.json"),
      prefix(fl::format("glassd-test-{}.", ::getpid())),
      steam(folder / "steamvr") {
    steam.world()->gpu = FakeGpu::SkipsWork;
}

Supervised::~Supervised() {
    EXPECT_EQ(steam.offence(), "");
    if (HasFailure() && glassd) std::cout << glassd->output();
    glassd.reset();
    std::error_code ignored;
    for (const char* name : {"lock", "room.bin", "out.json", "out.json.lock"})
        std::filesystem::remove("/dev/shm/lgs/" + prefix + name, ignored);
}

std::vector<std::string> Supervised::command(const std::vector<std::string>& extra) const {
    std::vector<std::string> words{
        buildFolder() / "bin/glassd", "--spec", specFile, "--out", outFile, "--key-prefix", prefix};
    if (std::ranges::count(extra, "--feed") == 0) words.emplace_back("--no-feed");
    words.insert(words.end(), extra.begin(), extra.end());
    return words;
}

std::vector<std::string> Supervised::environment() const {
    return steam.environment(!insideGuest());
}

void Supervised::start(const std::vector<std::string>& extra) {
    std::filesystem::remove(outFile);
    glassd.emplace(command(extra), environment());
}

Outcome Supervised::stop() {
    glassd->signal(SIGTERM);
    Outcome outcome = glassd->wait();
    EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
    return outcome;
}

void Supervised::send(const Json& surfaces, Json top) {
    top["seq"] = ++sequence;
    top["surfaces"] = surfaces.is_array() ? surfaces : Json::array({surfaces});
    writeFile(specFile, asBytes(top.dump()));
}

Json Supervised::out() const {
    return std::filesystem::is_regular_file(outFile) ? Json::parse(asText(readFile(outFile, 1 << 20)))
                                                     : Json();
}

Json Supervised::awaitOut(const std::function<bool(const Json&)>& wanted) {
    const auto deadline = std::chrono::steady_clock::now() + kPatience * (insideGuest() ? 4 : 1);
    while (true) {
        const bool last = !glassd->running() || std::chrono::steady_clock::now() > deadline;
        Json status = out();
        if (!status.is_null() && wanted(status)) return status;
        if (last) fail("the out file stays at {}", status.dump());
        std::this_thread::sleep_for(std::chrono::milliseconds(insideGuest() ? 200 : 2));
    }
}

Json Supervised::settled() {
    return awaitOut(
        [this](const Json& status) { return status.at("seq") == sequence && status.at("healthy") == true; });
}

void Supervised::awaitWakeUps(int count) const {
    const int target = steam.world()->dashboardQueries + count;
    ASSERT_TRUE(eventually([&] { return steam.world()->dashboardQueries >= target; }));
}

int Supervised::timesLogged(std::string_view text) const {
    const std::string log = glassd->output();
    int count = 0;
    for (size_t at = log.find(text); at != std::string::npos; at = log.find(text, at + 1)) ++count;
    return count;
}

}  // namespace fl::test
