// Listens to what OpenAL mixes, through its loopback device. The head is at the origin, facing -z.
#include "lambdavr/game/client/voices/audio.h"

#include <cmath>
#include <complex>

#include <gtest/gtest.h>
#include <unistd.h>

#include "core/base/text.h"
#include "goldsrc/formats/wave.h"
#include "lambdavr/frontend/mixer/playback.h"
#include "support/places.h"
#include "support/process.h"

namespace fl::audio {
namespace {

using abi::Channel;
using goldsrc::Wave;
using Recording = std::vector<Vec2>;
using Tones = std::vector<int>;

constexpr int kFramesPerSecond = 100;
constexpr int kSpeaker = 7;

Wave tones(const Tones& frequencies, double secondsEach) {
    Wave wave;
    for (const int hertz : frequencies) {
        for (int index = 0; index < static_cast<int>(secondsEach * wave.rate); ++index) {
            const double phase = 2.0 * kPi * hertz * index / wave.rate;
            wave.samples.push_back(static_cast<int16_t>(8000 * std::sin(phase)));
        }
    }
    return wave;
}

// Of each ear.
Vec2 level(const Recording& recording) {
    Vec2 sum(0);
    for (const Vec2& frame : recording) sum += frame * frame;
    return glm::sqrt(sum / static_cast<float>(recording.size()));
}

float loudness(const Recording& recording) {
    return glm::length(level(recording));
}

double strengthAt(const Recording& recording, int hertz) {
    std::complex<double> sum;
    const std::complex<double> turn = std::polar(1.0, 2.0 * kPi * hertz / kLoopbackRate);
    for (const Vec2& frame : recording) sum = sum * turn + static_cast<double>(frame.x + frame.y);
    return std::abs(sum) / static_cast<double>(recording.size());
}

// To the nearest 500 Hz, or 0 for silence.
int toneOf(const Recording& recording) {
    if (loudness(recording) < 0.002f) return 0;
    int best = 500;
    for (int hertz = 1000; hertz <= 3000; hertz += 500) {
        if (strengthAt(recording, hertz) > strengthAt(recording, best)) best = hertz;
    }
    return best;
}

class Sound : public testing::Test {
protected:
    Sound() {
        writeFile(folder / "game/liblist.gam", asBytes("game Test"));
        put("Low", tones({500}, 0.2));
        put("high", tones({2000}, 0.2));
        put("vox/one", tones({500}, 0.1));
        put("vox/two", tones({1000}, 0.1));
        put("vox/_comma", tones({0}, 0.1));
        put("man/three", tones({1500, 2500}, 0.1));
        Wave loop = tones({500, 1000, 1500}, 0.1);
        loop.loopStart = loop.samples.size() / 3;
        put("loop", loop);
        Wave hum = tones({1000}, 0.1);
        hum.loopStart = 0;
        put("hum", hum);
        writeFile(
            folder / "game/sound/sentences.txt",
            asBytes("// Counting\r\nUP one two\r\n\r\nDOWN two, one.\r\nMAN man/three(s50) three(e50)\r\n"));
        writeFile(folder / "game/sound/broken.wav", asBytes("RIFF"));
        writeFile(folder / "game/media/broken.mp3", asBytes("ID3"));
        start(Output::Loopback);
    }

    void put(std::string_view name, const Wave& wave) {
        writeFile(folder / fl::format("game/sound/{}.wav", name), writeWave(wave));
    }

    // Track 2, as a real MP3.
    void putMusic() {
        put("tune", tones({500, 1000, 1500}, 0.4));
        const test::Outcome lame = test::run({"lame", "--quiet", "-b128", folder / "game/sound/tune.wav",
                                              folder / "game/media/half-life01.mp3"});
        ASSERT_EQ(lame.exitCode, 0) << lame.output;
        start(Output::Loopback);
    }

    void start(Output output) {
        mount(folder, "game", output);
        loadLevel();
    }

    void mount(const Path& data, std::string_view game, Output output) {
        audio.reset();
        playback.reset();
        files.emplace(data, folder / "home", game);
        audio.emplace(*files, console);
        playback.emplace(*files, console.cvars(), output);
    }

    void loadLevel() {
        snapshot.level = std::make_shared<protocol::LevelInfo>(
            protocol::LevelInfo{.serial = ++serial, .sounds = {"", "low.wav", "absent.wav"}});
        snapshot.time = 1;
    }

    void play(scene::Sound sound) { snapshot.happenings.sounds.push_back(std::move(sound)); }

    void step() {
        playback->update(audio->update(snapshot, {}, head, weapon));
        snapshot.happenings = {};
        snapshot.time += 1.0 / kFramesPerSecond;
    }

    Recording listen(int frames = 10) {
        constexpr size_t kSamples = kLoopbackRate / kFramesPerSecond;
        Recording recording(frames * kSamples);
        for (int frame = 0; frame < frames; ++frame) {
            step();
            playback->render(std::span(recording).subspan(frame * kSamples, kSamples));
        }
        return recording;
    }

    // One for each tenth of a second.
    Tones hear(size_t count) {
        Tones heard(count);
        for (int& tone : heard) {
            listen(2);
            tone = toneOf(listen(6));
            listen(2);
        }
        return heard;
    }

    Vec2 settledLevel() {
        listen(2);
        return level(listen());
    }

    Path folder = test::outputFolder();
    console::Console console{[](std::string_view) { return std::nullopt; }};
    std::optional<goldsrc::FileSystem> files;
    std::optional<Audio> audio;
    std::optional<Playback> playback;
    protocol::Snapshot snapshot;
    uint32_t serial = 0;
    Pose head;
    std::optional<Vec3> weapon;
};

TEST_F(Sound, ComesFromItsSideOfTheTrackedHead) {
    play({.name = "hum.wav", .channel = Channel::Static, .origin = {200, 0, 0}, .attenuation = 1});
    Vec2 ears = settledLevel();
    EXPECT_GT(ears.y, 4 * ears.x);

    head.orientation = glm::angleAxis(kPi, Vec3(0, 1, 0));
    ears = settledLevel();
    EXPECT_GT(ears.x, 4 * ears.y);

    head.position.x = 400;
    ears = settledLevel();
    EXPECT_GT(ears.y, 4 * ears.x);
}

TEST_F(Sound, FollowsItsEntityAndFallsOffInAStraightLine) {
    play({.name = "hum.wav", .entity = kSpeaker, .channel = Channel::Body, .attenuation = 2});
    const auto levelAt = [&](float distance) {
        snapshot.entities = {{.index = kSpeaker, .origin = {0, 0, -distance}}};
        return settledLevel().x;
    };
    const float near = levelAt(100);
    EXPECT_NEAR(levelAt(300) / near, 0.5, 0.01);
    EXPECT_NEAR(levelAt(400) / near, 0.25, 0.01);
    EXPECT_LT(levelAt(500), 1e-4);
    EXPECT_NEAR(levelAt(100) / near, 1, 0.01);
}

TEST_F(Sound, OfThePlayerOrWithoutAttenuationIsInTheHead) {
    for (const auto& [entity, attenuation] : {std::pair(protocol::kPlayerIndex, 1.0f), {kSpeaker, 0.0f}}) {
        loadLevel();
        play({.name = "low.wav", .entity = entity, .origin = {5000, 0, 0}, .attenuation = attenuation});
        const Vec2 ears = settledLevel();
        EXPECT_GT(ears.x, 0.03);
        EXPECT_NEAR(ears.x, ears.y, 0.001);
    }
}

TEST_F(Sound, OfTheWeaponComesFromTheHand) {
    weapon = Vec3(20, 0, 0);
    play({.name = "low.wav", .entity = protocol::kPlayerIndex, .channel = Channel::Weapon, .attenuation = 1});
    const Vec2 ears = settledLevel();
    EXPECT_GT(ears.y, 2 * ears.x);
}

using Lines = std::vector<std::string>;

Lines linesOf(const Audio& audio) {
    Lines lines;
    for (const scene::Subtitle& subtitle : audio.subtitles()) lines.push_back(subtitle.text);
    return lines;
}

TEST_F(Sound, WithoutCaptionsOnlySpeechMadeOfWordsHasSubtitles) {
    play({.name = "!up", .entity = kSpeaker, .channel = Channel::Voice});
    play({.name = "!MAN"});
    play({.name = "!down", .origin = {2000, 0, 0}, .attenuation = 1});
    step();
    EXPECT_EQ(linesOf(*audio), Lines());
    console.run("subtitles 1");
    step();
    EXPECT_EQ(linesOf(*audio), Lines{"One two."});
    hear(20);
    EXPECT_EQ(linesOf(*audio), Lines());
}

TEST_F(Sound, CaptionsAreFoundBySentenceNumberRecordingOrFile) {
    writeFile(files->writableFolder() / "sound/captions.txt",
              asBytes("UP xx Counting\nman/three.wav xx Three!\nlow.wav ^0.15 xx [Hum]"));
    console.run("subtitles 1");
    for (const char* name : {"!0", "!MAN", "*Low.wav", "high.wav", "!up"}) play({.name = name});
    step();
    EXPECT_EQ(linesOf(*audio), (Lines{"Counting", "Three! Three!"}));
    hear(5);
    EXPECT_EQ(linesOf(*audio), (Lines{"Counting", "Three! Three!", "[Hum]"}));
    EXPECT_GT(audio->subtitles()[0].progress, 0.5f);
}

TEST_F(Sound, LoopsFromItsCuePointUntilStopped) {
    play({.name = "loop.wav", .entity = kSpeaker, .channel = Channel::Static});
    EXPECT_EQ(hear(4), (Tones{500, 1000, 1500, 1000}));
    play({.name = "LOOP.wav", .entity = kSpeaker, .channel = Channel::Static});
    EXPECT_EQ(hear(3), (Tones{1500, 1000, 1500}));
    play({.name = "loop.wav", .entity = kSpeaker, .channel = Channel::Static, .flags = abi::sound::kStop});
    EXPECT_EQ(hear(1), Tones{0});

    play({.name = "*loop.wav", .entity = kSpeaker, .channel = Channel::Stream});
    EXPECT_EQ(hear(4), (Tones{500, 1000, 1500, 0}));
}

TEST_F(Sound, ReplacesTheOneOnItsEntityAndChannel) {
    const auto lowSurvives = [&](Channel first, Channel second, int entity) {
        loadLevel();
        play({.name = "low.wav", .entity = kSpeaker, .channel = first});
        listen(2);
        play({.name = "high.wav", .entity = entity, .channel = second});
        const Recording both = listen();
        EXPECT_GT(strengthAt(both, 2000), 0.05);
        return strengthAt(both, 500) > 0.05;
    };
    EXPECT_FALSE(lowSurvives(Channel::Voice, Channel::Voice, kSpeaker));
    EXPECT_TRUE(lowSurvives(Channel::Voice, Channel::Voice, kSpeaker + 1));
    EXPECT_TRUE(lowSurvives(Channel::Voice, Channel::Weapon, kSpeaker));
    EXPECT_TRUE(lowSurvives(Channel::Auto, Channel::Auto, kSpeaker));
    EXPECT_TRUE(lowSurvives(Channel::Static, Channel::Static, kSpeaker));
}

TEST_F(Sound, MarkedWithAStarMovesTheMouthAndOutlastsItsChannelsNext) {
    play({.name = "*low.wav", .entity = kSpeaker, .channel = Channel::Body});
    listen(2);
    play({.name = "high.wav", .entity = kSpeaker, .channel = Channel::Body});
    EXPECT_GT(strengthAt(listen(), 500), 0.05);
    EXPECT_EQ(audio->mouths().size(), 1);
}

TEST_F(Sound, ChangesVolumeAndPitchWhilePlaying) {
    play({.name = "hum.wav", .flags = abi::sound::kChangeVolume});
    const float full = settledLevel().x;
    play({.name = "hum.wav", .volume = 0.5f, .flags = abi::sound::kChangeVolume, .pitch = 200});
    EXPECT_NEAR(settledLevel().x / full, 0.5, 0.01);
    EXPECT_EQ(hear(1), Tones{1000});
    play({.name = "hum.wav", .flags = abi::sound::kChangePitch, .pitch = 150});
    EXPECT_EQ(hear(1), Tones{1500});
    console.run("volume 0.4");
    EXPECT_NEAR(settledLevel().x / full, 0.25, 0.01);
    console.run("soundfade 50 1");
    EXPECT_NEAR(settledLevel().x / full, 0.125, 0.01);
    console.run("stopsound");
    EXPECT_EQ(hear(1), Tones{0});
}

TEST_F(Sound, SpeaksASentencesWordsInOrder) {
    play({.name = "!up"});
    EXPECT_EQ(hear(3), (Tones{500, 1000, 0}));
    play({.name = "!1"});
    EXPECT_EQ(hear(4), (Tones{1000, 0, 500, 0}));
    play({.name = "!MAN"});
    EXPECT_EQ(hear(3), (Tones{2500, 1500, 0}));
    console.run("speak \"man/three(p200 s50) (v0) three\"; play high");
    EXPECT_EQ(hear(3), (Tones{2000, 2000, 0}));
}

TEST_F(Sound, MovesMouthsAlikeWithAndWithoutADevice) {
    const auto watch = [&](Output output) {
        start(output);
        play({.name = "!DOWN", .entity = kSpeaker, .channel = Channel::Voice});
        play({.name = "hum.wav", .entity = kSpeaker + 1, .channel = Channel::Body});
        std::vector<int> openings;
        for (int frame = 0; frame < 40; ++frame) {
            step();
            openings.push_back(scene::mouthOpening(audio->mouths(), kSpeaker));
            EXPECT_EQ(scene::mouthOpening(audio->mouths(), kSpeaker + 1), 0);
        }
        return openings;
    };
    const std::vector<int> openings = watch(Output::None);
    EXPECT_EQ(openings, watch(Output::Loopback));
    EXPECT_EQ((std::vector{openings[2], openings[12], openings[22], openings[35]}),
              (std::vector{19, 0, 19, 0}));
}

TEST_F(Sound, RingsOnInEveryRoomButTheFirst) {
    const auto tailIn = [&](uint8_t room, int framesLater) {
        start(Output::Loopback);
        snapshot.happenings.messages = {{abi::message::kRoomType, {room, 0}}};
        play({.name = "low.wav"});
        listen(21 + framesLater);
        return loudness(listen(20));
    };
    EXPECT_LT(tailIn(0, 0), 1e-5);
    for (uint8_t room = 1; room < 29; ++room) EXPECT_GT(tailIn(room, 0), 3e-4) << int{room};
    EXPECT_GT(tailIn(25, 60), 10 * tailIn(1, 60));
    EXPECT_LT(tailIn(25, 150), tailIn(25, 60));
    console.run("room_off 1");
    EXPECT_LT(tailIn(25, 0), 1e-5);
}

TEST_F(Sound, IsMuffledUnderWater) {
    put("hiss", tones({8000}, 0.5));
    start(Output::Loopback);
    play({.name = "hiss.wav"});
    const float inAir = settledLevel().x;
    snapshot.player.clientData.waterLevel = 3;
    EXPECT_LT(settledLevel().x, inAir / 5);
}

TEST_F(Sound, PausesAndGoesOn) {
    play({.name = "loop.wav"});
    EXPECT_EQ(hear(1), Tones{500});
    playback->pause();
    Recording paused(kLoopbackRate / 10);
    playback->render(paused);  // OpenAL Soft 1.24 fades out what stops.
    playback->render(paused);
    EXPECT_EQ(toneOf(paused), 0);
    EXPECT_EQ(hear(2), (Tones{1000, 1500}));
}

TEST_F(Sound, PlaysMusicAcrossLevels) {
    putMusic();
    console.run("cd play   2");
    EXPECT_EQ(hear(5), (Tones{500, 500, 500, 500, 1000}));
    loadLevel();
    console.run("cd pause");
    EXPECT_EQ(hear(1), Tones{0});
    console.run("cd resume");
    EXPECT_EQ(hear(7), (Tones{1000, 1000, 1000, 1500, 1500, 1500, 1500}));
    listen();  // The fade at its end.
    EXPECT_EQ(hear(2), (Tones{0, 0}));

    console.run("mp3 loop media/Half-Life01");
    listen(110);
    EXPECT_EQ(hear(2), (Tones{1500, 500}));
    console.run("MP3Volume 0");
    EXPECT_EQ(hear(1), Tones{0});
    console.run("MP3Volume 1; cd stop");
    EXPECT_EQ(hear(1), Tones{0});
    snapshot.happenings.messages = {{abi::message::kCdTrack, {2, 2}}};
    EXPECT_EQ(hear(1), Tones{500});
    snapshot.happenings.messages = {{abi::message::kCdTrack, {30, 30}}};
    EXPECT_EQ(hear(1), Tones{500}) << "a track with no music stops none";
}

TEST_F(Sound, HalfLifesSilencesDoNotClickAndKeepTheirLength) {
    for (const char* name : {"common/NULL", "vox/_comma", "vox/_period"}) put(name, tones({3000}, 0.1));
    start(Output::Loopback);
    console.run("play common/null; speak \"one, two. one\"");
    EXPECT_EQ(hear(5), (Tones{500, 0, 1000, 0, 500}));
}

TEST_F(Sound, GoesOnFromASavedState) {
    putMusic();
    start(Output::None);
    console.run("cd play 2; room_type 9");
    for (int frame = 0; frame < 70; ++frame) step();
    play({.name = "!DOWN", .entity = kSpeaker, .channel = Channel::Voice});
    for (int frame = 0; frame < 21; ++frame) step();
    const scene::SoundState saved = audio->state();

    start(Output::Loopback);
    console.run("room_type 0; room_off 1");
    audio->restore(saved);
    const Recording first = listen();
    EXPECT_GT(strengthAt(first, 500), 0.05);
    EXPECT_GT(strengthAt(first, 1500), 0.05);
    EXPECT_EQ(hear(3), (Tones{1500, 1500, 0}));
    EXPECT_EQ(console.cvars().value("room_type"), 9);
}

TEST_F(Sound, ToleratesNonsense) {
    putMusic();
    const scene::Sound odd{"loop.wav", -5, Channel{99}, Vec3(NAN), INFINITY, NAN, 0, INT32_MIN};
    for (const double seconds : {double{NAN}, double{INFINITY}, -1.0, 1e300}) {
        audio->restore(
            {{{odd, seconds}, {{"../x"}}, {{"!"}}}, {"media/half-life01.mp3", true, seconds}, 999});
        EXPECT_TRUE(std::isfinite(loudness(listen(2))));
    }
    for (int entity = 0; entity < 1000; ++entity) play({.name = "low.wav", .entity = entity});
    listen(1);
    EXPECT_EQ(audio->state().sounds.size(), 240);
}

TEST_F(Sound, KeepsOnlySoManySamplesAtOnce) {
    put("long", {.samples = std::vector<int16_t>(1 << 20)});
    start(Output::None);
    for (int frame = 0; frame < 3; ++frame) {
        for (int count = 0; count < 100; ++count) play({.name = "long.wav"});
        step();
        EXPECT_EQ(audio->state().sounds.size(), 64);
    }
}

TEST_F(Sound, RefusesFilesAndLevelsThatAreTooLarge) {
    for (const char* name : {"sound/0.wav", "sound/1.wav", "sound/2.wav", "sound/3.wav", "media/long.mp3"}) {
        writeFile(folder / "game" / name, {});
        resize_file(folder / "game" / name, (64 << 20) + 1);
    }
    start(Output::Loopback);
    testing::internal::CaptureStderr();
    console.run("mp3 play media/long; play 0; play 1; play 2; play 3; play high");
    step();
    const test::Outcome log{.output = testing::internal::GetCapturedStderr()};
    for (const char* what : {"media/long.mp3 is over the limit", "the rest are silent"})
        EXPECT_TRUE(log.says(what)) << log.output;

    loadLevel();
    console.run("play high");
    EXPECT_EQ(hear(1), Tones{2000});
}

TEST_F(Sound, NamesWhatIsMissingOnce) {
    testing::internal::CaptureStderr();
    step();
    for (int repeat = 0; repeat < 2; ++repeat) {
        for (const char* name : {"absent.wav", "broken.wav", "!NONE"}) play({.name = name});
        console.run("cd play 3; mp3 play media/broken.mp3");
        listen(1);
        loadLevel();
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "warning: media/Prospero01.mp3 is missing\n"
              "warning: sound/absent.wav is missing\n"
              "warning: sound/broken.wav is not a WAV file; get a fresh copy\n"
              "warning: sound/sentences.txt has no sentence NONE\n"
              "warning: media/broken.mp3 is damaged or is no MP3 file; get a fresh copy\n");
}

// OpenAL reads its settings once, so this needs a process of its own. Its file driver has no file to open.
TEST(Device, MayBeMissing) {
    const auto playWithout = [] {
        setenv("ALSOFT_DRIVERS", "wave", 1);
        dup2(STDERR_FILENO, STDOUT_FILENO);
        writeFile(test::outputFolder() / "game/liblist.gam", asBytes("game Test"));
        const goldsrc::FileSystem files(test::outputFolder(), test::outputFolder() / "home", "game");
        console::Console console([](std::string_view) { return std::nullopt; });
        Audio audio(files, console);
        Playback playback(files, console.cvars(), Output::Headset);
        console.run("play beep; cd play 2");
        playback.update(audio.update({}, {}, {}));
        playback.pause();
        std::exit(0);
    };
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(playWithout(), testing::ExitedWithCode(0), "No sound device");
}

TEST_F(Sound, PlaysEveryWaveOfTheTestData) {
    FL_SKIP_WITHOUT_TEST_DATA();
    const Path content = test::goldsrcContentFolder();
    mount(content, "valve", Output::Loopback);

    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(content / "valve/sound")) {
        if (toLower(entry.path().extension().string()) != ".wav") continue;
        const std::string name = entry.path().lexically_relative(content / "valve/sound");
        const Wave wave = goldsrc::readWave(readFile(entry, SIZE_MAX), name);
        Recording expected(kLoopbackRate / 5);
        for (size_t index = 0; index < expected.size(); ++index) {
            const size_t place = index * wave.rate / kLoopbackRate;
            if (place < wave.samples.size()) expected[index] = Vec2(wave.samples[place]) / 32768.0f;
        }
        loadLevel();
        listen();  // The previous one fades out.
        play({.name = name, .channel = Channel::Stream, .volume = 0.5f});
        EXPECT_NEAR(loudness(listen(20)), 0.22 * loudness(expected), 0.08 * loudness(expected) + 0.003)
            << name;
        ++count;
    }
    EXPECT_GT(count, 100);
}

}  // namespace
}  // namespace fl::audio
