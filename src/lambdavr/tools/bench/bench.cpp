#include "lambdavr/tools/bench/bench.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include <fcntl.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/tools/bench/player.h"
#include "lambdavr/tools/bench/sound.h"
#include "lambdavr/tools/bench/stages.h"
#include "lambdavr/tools/bench/together.h"

namespace fl::bench {
namespace {

namespace fs = std::filesystem;

constexpr uint32_t kFrameEyeSize = 2160;
constexpr int kLoadRepeats = 9;

// A way to draw the tours besides the plain one, which has one sample and no foveation.
struct Variant {
    std::string_view name;
    VkSampleCountFlagBits samples;
    Screen::Foveation foveation;
    VkFormat depthFormat = VK_FORMAT_D32_SFLOAT;
};

constexpr auto kVariants = std::to_array<Variant>({
    {"inset", VK_SAMPLE_COUNT_1_BIT, Screen::Foveation::Inset},
    {"inset, 2x", VK_SAMPLE_COUNT_2_BIT, Screen::Foveation::Inset},
    {"shading rates, 4x", VK_SAMPLE_COUNT_4_BIT, Screen::Foveation::ShadingRate},
    {"24-bit depth", VK_SAMPLE_COUNT_1_BIT, Screen::Foveation::None, VK_FORMAT_X8_D24_UNORM_PACK32},
});

bool canDraw(const gpu::Device& device, const Variant& variant) {
    VkFormatProperties depth;
    vkGetPhysicalDeviceFormatProperties(device.physical(), variant.depthFormat, &depth);
    return (render::sampleCountsOf(device) & variant.samples) != 0 &&
           (depth.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
}

// While it lives, nothing is printed to that stream. The log file still gets it all.
class Silence {
public:
    explicit Silence(int stream) : stream_(stream), kept_(::fcntl(stream, F_DUPFD_CLOEXEC, 0)) {
        ::dup2(Descriptor(::open("/dev/null", O_WRONLY | O_CLOEXEC)).get(), stream);
    }
    Silence(const Silence&) = delete;
    Silence& operator=(const Silence&) = delete;
    ~Silence() { ::dup2(kept_.get(), stream_); }

private:
    int stream_;
    Descriptor kept_;
};

// Links to all of the player's games but their saves. Maps make autosaves, which must not replace the
// player's.
class ScratchHome {
public:
    ScratchHome() {
        std::string name = fs::temp_directory_path() / "lambdavr-bench-XXXXXX";
        if (::mkdtemp(name.data()) == nullptr) fail("cannot make {}; set TMPDIR to a writable folder", name);
        path_ = name;
    }
    ScratchHome(const ScratchHome&) = delete;
    ScratchHome& operator=(const ScratchHome&) = delete;
    ~ScratchHome() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    const Path& path() const { return path_; }

    void linkTo(const Path& home) const {
        std::error_code missing;
        fs::recursive_directory_iterator entry(home, fs::directory_options::follow_directory_symlink,
                                               missing);
        for (; entry != end(entry); ++entry) {
            const Path copy = path_ / entry->path().lexically_relative(home);
            if (copy.filename() == "saves") {
                entry.disable_recursion_pending();
            } else if (entry->is_directory()) {
                fs::create_directory(copy);
            } else if (entry.depth() > 0) {
                fs::create_symlink(fs::absolute(entry->path()), copy);
            }
        }
    }

private:
    Path path_;
};

double residentMegabytes(int process = ::getpid()) {
    std::ifstream pages(fl::format("/proc/{}/statm", process));
    double total = 0;
    double resident = 0;
    pages >> total >> resident;
    return resident * ::getpagesize() / 1e6;
}

template <typename Measure>
double quantile(std::span<const Cost> costs, size_t percent, Measure measure) {
    std::vector<double> values;
    for (const Cost& cost : costs) values.push_back(std::invoke(measure, cost));
    std::ranges::sort(values);
    return values[std::min(values.size() * percent / 100, values.size() - 1)];
}

std::string rowOf(std::string_view name, std::span<const Cost> costs) {
    const auto spread = [&](auto measure) {
        return fl::format("{:.2f} / {:.2f} / {:.2f}", quantile(costs, 50, measure),
                          quantile(costs, 95, measure), quantile(costs, 99, measure));
    };
    uint64_t objectsMade = 0;
    for (const Cost& cost : costs) objectsMade += cost.objectsMade;
    return fl::format("| {} | {} | {} | {:.2f} | {:.2f} | {:.2f} | {} | {} | {} |", name,
                      spread(&Cost::gpuMs), spread(&Cost::cpuMs), quantile(costs, 50, &Cost::gameMs),
                      quantile(costs, 50, &Cost::gameWaitMs), quantile(costs, 50, &Cost::displayMs),
                      quantile(costs, 50, [](const Cost& cost) { return cost.stats.draws; }),
                      quantile(costs, 50, [](const Cost& cost) { return cost.stats.triangles; }),
                      objectsMade);
}

class Bench {
public:
    Bench(const goldsrc::FileSystem& files, const frontend::Options& game, const Options& options)
        : files_(files),
          options_(options),
          eyeSize_(game.diagnostics.eyeSize.value_or(kFrameEyeSize)),
          player_(files, game) {}

    std::string run() {
        // First, while nothing else has grown the heap.
        if (wants("memory")) measureMemory();
        if (wants("loads")) timeLoads();
        if (wants("tours")) timeTours();
        if (wants("maps")) {
            for (const Tour& tour : tours_.others) timeTour(tour, plain_, "");
        }
        if (wants("crowd")) timeCrowd();
        if (wants("fight")) timeFight();
        if (wants("sound")) {
            for (const int loops : {1, 32, 240})
                notes_.push_back(fl::format("Sound takes {:.1f} % of a core with loops: {}",
                                            soundLoad(files_, loops), loops));
        }
        return tables();
    }

private:
    bool wants(std::string_view part) const {
        return options_.parts.empty() || std::ranges::find(options_.parts, part) != options_.parts.end();
    }

    Screen makeScreen(const Variant& variant) const {
        // Software takes minutes a frame with anisotropic filtering, so lambdavr does without it there.
        const bool software = device_.properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
        return {device_,
                {.eyeSize = {eyeSize_, eyeSize_},
                 .depthFormat = variant.depthFormat,
                 .samples = variant.samples,
                 .anisotropy = software ? 1.0f : 8.0f},
                variant.foveation};
    }

    // Calls `time` with the screen of each variant that the GPU can draw, and what to add to its rows' names.
    template <typename Time>
    void forEachVariant(const Time& time) {
        for (const Variant& variant : kVariants) {
            if (!canDraw(device_, variant)) continue;
            Screen screen = makeScreen(variant);
            time(screen, fl::format(", {}", variant.name));
        }
    }

    // At each spot the player turns a full circle.
    void timeTour(const Tour& tour, Screen& screen, std::string_view variant, bool fights = false) {
        const auto moveTo = [](Vec3 spot) { return fl::format("setpos {} {} {}", spot.x, spot.y, spot.z); };
        player_.enter(tour.map);
        player_.play({moveTo(tour.spots.front()) + (fights ? "; impulse 100" : "")},
                     screen);  // It uploads the level.
        // A GPU that has had little to do takes a fifth of a second to raise its clocks.
        for (int frame = 0; frame < 2 * options_.framesPerSpot; ++frame) screen.draw({}, eyesOf({}));
        std::vector<Cost> costs;
        for (size_t spot = 0; spot < tour.spots.size(); ++spot) {
            for (int frame = 0; frame < options_.framesPerSpot; ++frame) {
                const float yaw =
                    360.0f * static_cast<float>(frame) / static_cast<float>(options_.framesPerSpot);
                // Every frame, because maps' scripts move the player.
                costs.push_back(player_.play({moveTo(tour.spots[spot]), yaw, fights}, screen));
            }
            if (options_.pictures.empty()) continue;
            writePng(options_.pictures / fl::format("{}-{}{}.png", tour.map, spot, variant),
                     screen.leftEye());
        }
        if (player_.report().map != tour.map) fail("{} ended during its tour; the log says why", tour.map);
        frameRows_.push_back(rowOf(tour.map + std::string(variant), costs));
    }

    void timeEmptyPass(Screen& screen, std::string_view name) {
        std::vector<Cost> costs(options_.framesPerSpot);
        for (Cost& cost : costs) cost = screen.draw({}, eyesOf({}));
        frameRows_.push_back(rowOf(name, costs));
    }

    void timeTours() {
        const auto time = [&](Screen& screen, const std::string& variant) {
            for (const Tour& tour : tours_.first) timeTour(tour, screen, variant);
            timeEmptyPass(screen, "An empty pass" + variant);
        };
        time(plain_, "");
        forEachVariant(time);
    }

    void timeCrowd() {
        const Tour& tour = tours_.first[tours_.first.size() / 2];
        player_.enter(tour.map);
        const size_t usual = player_.report().entities.size();
        timeTour(stageCrowd(files_, tour), plain_, "");
        notes_.push_back(
            fl::format("Entities in the crowd: {}, in place of {}", player_.report().entities.size(), usual));
    }

    void timeFight() {
        const std::optional<Tour> fight = stageFight(files_, tours_.first);
        if (!fight) {
            notes_.emplace_back("No fight: it needs Half-Life's monsters, and room for them");
            return;
        }
        // They must last, or it would be the timing of a heap of remains.
        for (const char* monster : {"hgrunt", "zombie", "islave", "houndeye"})
            player_.playUnseen({fl::format("skill 1; sk_{}_health1 100000", monster)});
        timeTour(*fight, plain_, "", true);
        const auto alive =
            std::ranges::count_if(player_.report().entities, [](const link::Report::Entity& entity) {
                return entity.classname.starts_with("monster_") && entity.health > 0;
            });
        notes_.push_back(fl::format("Monsters alive after the fight: {}", alive));
        forEachVariant(
            [&](Screen& screen, const std::string& variant) { timeTour(*fight, screen, variant, true); });
    }

    // From the command until the frame after it has been submitted.
    Cost costOf(const std::string& command) {
        const Cost cost = player_.play({command}, plain_);
        for (int frame = 0; frame < 3; ++frame) player_.playUnseen({});
        return cost;
    }

    Cost changeLevel(const Passage& passage, int count) {
        return costOf(fl::format(R"(changelevel "{}" "{}")", passage.maps[1 - count % 2], passage.landmark));
    }

    void timeLoads() {
        const auto addNote = [&](const std::string& what, std::span<const Cost> costs) {
            notes_.push_back(fl::format("{}: median {:.1f} ms, of which {:.1f} on the display thread", what,
                                        quantile(costs, 50, &Cost::elapsedMs),
                                        quantile(costs, 50, &Cost::displayMs)));
        };
        const std::string& map = tours_.first.front().map;
        const std::string leave =
            fl::format("map \"{}\"", tours_.first.back().map);  // Or all would be cached.
        std::vector<Cost> starts, saves, loads;
        for (int repeat = 0; repeat < kLoadRepeats; ++repeat) {
            costOf(leave);
            starts.push_back(costOf(fl::format("map \"{}\"", map)));
            saves.push_back(costOf("savequick"));
            costOf(leave);
            loads.push_back(costOf("loadquick"));
        }
        addNote("Starting " + map, starts);
        addNote("The frame of a quick save there", saves);
        addNote("Loading it, from another map", loads);
        if (!passage_) return;

        costOf(fl::format("map \"{}\"", passage_->maps[0]));
        std::vector<Cost> changes(size_t{2} * kLoadRepeats);
        for (int count = 0; Cost & cost : changes) cost = changeLevel(*passage_, count++);
        addNote(fl::format("A level change between {} and {}", passage_->maps[0], passage_->maps[1]),
                changes);
    }

    void measureMemory() {
        const auto ours = [&] {
            return residentMegabytes() - driverMegabytes_ + residentMegabytes(player_.gameProcessId());
        };
        player_.enter(tours_.largest);
        player_.play({}, plain_);
        notes_.push_back(
            fl::format("Resident on {}: {:.0f} MB in both processes, beside the driver's {:.0f} MB",
                       tours_.largest, ours(), driverMegabytes_));
        if (!passage_) {
            notes_.emplace_back("No level changes: none of the maps leads to another");
            return;
        }

        costOf(fl::format("map \"{}\"", passage_->maps[0]));
        std::string sizes;
        for (int count = 1; count <= options_.levelChanges; ++count) {
            changeLevel(*passage_, count - 1);
            if (count % std::max(options_.levelChanges / 5, 1) == 0)
                sizes += fl::format(", {:.1f} MB after {}", ours(), count);
        }
        notes_.push_back("Resident over level changes" + sizes);
    }

    // What it has taken once the device, the pipelines and the eyes' images have been used.
    double measureDriver() {
        plain_.draw({}, eyesOf({}));
        return residentMegabytes() - megabytesAtStart_;
    }

    std::string tables() const {
        const bool hasRates = device_.features().foveation != gpu::Foveation::None;
        std::string text = fl::format(
            "{}, two eyes of {} x {}. Only the rows that name the inset or shading rates are foveated{}.\n",
            device_.properties().deviceName, eyeSize_, eyeSize_,
            hasRates ? "" : ", and this GPU has no shading rates");
        if (!frameRows_.empty()) {
            text +=
                "Milliseconds a frame: median / 95th / 99th percentile, or the median.\n\n"
                "| Tour | GPU | CPU | Game | Waiting for it | Display | Draws | Triangles | GPU objects made "
                "|\n"
                "|---|---|---|---|---|---|---|---|---|\n";
        }
        for (const std::string& row : frameRows_) text += row + "\n";
        for (const std::string& note : notes_) text += "\n- " + note;
        return text;
    }

    const goldsrc::FileSystem& files_;
    const Options& options_;
    uint32_t eyeSize_;
    double megabytesAtStart_ = residentMegabytes();
    gpu::Device device_{{.application = "lambdavr", .foveation = gpu::Foveation::ShadingRate}};
    Screen plain_ = makeScreen({"", VK_SAMPLE_COUNT_1_BIT, Screen::Foveation::None});
    double driverMegabytes_ = measureDriver();
    Tours tours_ = chooseTours(files_);
    std::optional<Passage> passage_ = findPassage(files_, tours_);
    Player player_;
    std::vector<std::string> frameRows_;
    std::vector<std::string> notes_;
};

}  // namespace

void run(frontend::Options game, const Options& options) {
    const ScratchHome home;
    home.linkTo(game.home);
    game.home = home.path();
    const goldsrc::FileSystem files = frontend::mountGame(game);
    game.map = files.game().startMap;
    const std::string tables = [&] {
        const Silence output(STDOUT_FILENO);
        const Silence problems(STDERR_FILENO);
        const auto together = static_cast<size_t>(std::ranges::count(options.parts, kParts.back()));
        const bool draws = options.parts.empty() || options.parts.size() > together;
        return (draws ? Bench(files, game, options).run() : "") +
               (together > 0 ? timeTogether(files, options.framesPerSpot) : "");
    }();
    logInfo("{}", tables);
}

}  // namespace fl::bench
