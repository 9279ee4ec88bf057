// The GPU or the sound device goes while the game runs. headset_test.cpp has the same for the runtime.
#include <algorithm>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/text.h"
#include "goldsrc/formats/wave.h"
#include "headset.h"
#include "lambdavr/frontend/storage/store.h"

namespace fl::test {
namespace {

// Without validation, which would not know that the device has gone.
std::vector<std::string> withFailingGpu(std::vector<std::string> environment) {
    remove(outputFolder() / "gpu-order");
    remove(outputFolder() / "range/saves/rescue.sav");
    environment.insert(environment.end(),
                       {"FRAMELIGHT_VALIDATE=0", "VK_INSTANCE_LAYERS=VK_LAYER_FRAMELIGHT_failing_gpu",
                        "VK_LAYER_PATH=" + (buildFolder() / "tests/lib").string(),
                        "FAILING_GPU_ORDER=" + (outputFolder() / "gpu-order").string()});
    return environment;
}

void failAt(std::string_view call) {
    writeFile(outputFolder() / "gpu-order", asBytes(call));
}

void expectRescue(Lambdavr& game, std::string_view cause, std::string_view map) {
    const Outcome outcome = game.wait();
    EXPECT_EQ(outcome.exitCode, 1) << outcome.output;
    const std::string_view last = trim(outcome.output).substr(trim(outcome.output).rfind('\n') + 1);
    EXPECT_TRUE(last.starts_with("error: ") && last.ends_with(cause)) << outcome.output;
    EXPECT_EQ(outcome.output.find("error: "), outcome.output.rfind("error: ")) << outcome.output;
    EXPECT_EQ(saves::Store(outputFolder() / "range/saves").read("rescue").levels.at(0).map, map);
}

void expectLossSavesTheGame(const std::string& display, const std::vector<std::string>& environment) {
    for (const char* call : {"vkQueueSubmit", "vkWaitForFences"}) {
        SCOPED_TRACE(call);
        Lambdavr game({display, "--map", "yard", "--diag=eye_size=32", "--diag=dump_frame=1"},
                      withFailingGpu(environment));
        ASSERT_TRUE(game.waitForOutput("[vr-dump] frame")) << game.output();
        failAt(call);
        expectRescue(game, "the GPU was lost", "yard");
    }
}

TEST(LostGpu, OffScreenSavesTheGameAndSaysSo) {
    expectLossSavesTheGame("--headless", {});
    EXPECT_EQ(stateAt(1, {"+load", "rescue"}).map, "yard");
}

TEST(LostGpu, InAWindowSavesTheGameAndSaysSo) {
    FL_SKIP_WITHOUT_PRIVATE_NETWORK();
    const Desktop desktop(32, 32);
    expectLossSavesTheGame("--flat", {desktop.variable()});
}

TEST_F(Headset, ALostGpuSavesTheGameAndSaysSo) {
    expectLossSavesTheGame("--game=range", monado->environment());
}

// Here it is the game's thread that learns of it.
TEST(LostGpu, NoMemoryForANewLevelSavesTheGameToo) {
    FL_SKIP_WITHOUT_PRIVATE_NETWORK();
    stateAt(1, {"--map", "yard", "+savequick"});
    const Desktop desktop(32, 32);
    Lambdavr game({"--map", "range", "--diag=eye_size=32", "--diag=dump_frame=1"},
                  withFailingGpu({desktop.variable()}));
    ASSERT_TRUE(game.waitForOutput("[vr-dump] frame")) << game.output();
    failAt("vkCreateImage");
    desktop.act({"search", "--name", "lambdavr", "windowfocus", "--sync", "key", "F7"});
    expectRescue(game, "out of GPU memory", "yard");
}

// OpenAL's file driver plays into a pipe, and reports the device as disconnected once nobody reads that.
class Speaker {
public:
    static Path pipe() { return outputFolder() / "speaker/pipe"; }

    // The folder comes last, so that OpenAL can neither make a file of that name nor wait for a reader.
    Speaker() {
        const Path folder = outputFolder() / "new speaker";
        create_directory(folder);
        ::mkfifo((folder / "pipe").c_str(), 0600);
        reader_ = Descriptor(::open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
        rename(folder, pipe().parent_path());
    }
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker() { remove_all(pipe().parent_path()); }

    // More than a WAV file's header has, that is.
    bool sounds() const {
        ptrdiff_t heard = 0;
        return eventually([&] {
            std::vector<char> bytes(1 << 16);
            if (::read(reader_.get(), bytes.data(), bytes.size()) > 0)
                heard += std::ssize(bytes) - std::ranges::count(bytes, 0);
            return heard > 1000;
        });
    }

private:
    Descriptor reader_;
};

TEST(LostSoundDevice, PlayGoesOnAndSoundsAndMusicComeBackWithIt) {
    FL_SKIP_WITHOUT_PRIVATE_NETWORK();
    goldsrc::Wave hum{.samples = std::vector<int16_t>(22050), .loopStart = 0};
    for (size_t index = 0; index < hum.samples.size(); ++index)
        hum.samples[index] = index % 50 < 25 ? 8000 : -8000;
    const Path wave = outputFolder() / "range/sound/test_hum.wav";
    writeFile(wave, writeWave(hum));
    ASSERT_EQ(run({"lame", "--quiet", wave, outputFolder() / "range/tune.mp3"}).exitCode, 0);
    const Path config = outputFolder() / "alsoft.conf";
    writeFile(config, asBytes("sample-type = float32\n[wave]\nfile = " + Speaker::pipe().string()));

    const Desktop desktop(16, 16);
    for (const char* commands : {"+play test_hum", "+volume 0; mp3 loop tune"}) {
        SCOPED_TRACE(commands);
        std::optional<Speaker> speaker(std::in_place);
        Lambdavr game({"--map", "range", "--diag=eye_size=16", commands},
                      {desktop.variable(), "ALSOFT_DRIVERS=wave", "ALSOFT_CONF=" + config.string(),
                       "FRAMELIGHT_VALIDATE=0"});
        ASSERT_TRUE(speaker->sounds()) << game.output();

        speaker.reset();
        ASSERT_TRUE(game.waitForOutput("the sound device has gone")) << game.output();
        const double time = game.dump().time;
        game.dumpUntil([&](const State& now) { return now.time > time + 1.1; });  // Past a search in vain.

        speaker.emplace();
        EXPECT_TRUE(speaker->sounds()) << game.output();
        speaker.reset();
        game.signal(SIGINT);
        EXPECT_EQ(game.wait().exitCode, 0) << game.output();
    }
}

}  // namespace
}  // namespace fl::test
