// WAV files and sentences, without a mixer.
#include <random>

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "goldsrc/sound/sentences.h"
#include "lambdavr/game/client/voices/transcript.h"

namespace fl::audio {
namespace {

using goldsrc::readWave;
using goldsrc::Wave;
using Samples = std::vector<int16_t>;

std::string littleEndian(size_t value, int bytes) {
    std::string text;
    for (int place = 0; place < bytes; ++place) text += static_cast<char>(value >> (8 * place));
    return text;
}

std::string chunk(const std::string& id, const std::string& body) {
    return id + littleEndian(body.size(), 4) + body + std::string(body.size() % 2, '\0');
}

std::string waveFile(int channels, int bits, const std::string& chunks, int encoding = 1) {
    return chunk(
        "RIFF", "WAVE" +
                    chunk("fmt ", littleEndian(encoding, 2) + littleEndian(channels, 2) +
                                      littleEndian(11025, 4) + std::string(6, '\0') + littleEndian(bits, 2)) +
                    chunks);
}

// Five 8-bit samples, with a loop over the second and third as Sound Forge marks it.
std::string loopedFile() {
    const std::string cue = littleEndian(1, 4) + littleEndian(9, 4) + littleEndian(1, 4) + "data" +
                            littleEndian(0, 8) + littleEndian(1, 4);
    return waveFile(
        1, 8,
        chunk("data", "\x80\xff\x01\x90\xa0") + chunk("cue ", cue) +
            chunk("LIST", "adtl" + chunk("ltxt", littleEndian(9, 4) + littleEndian(2, 4) + "mark")));
}

Wave read(const std::string& file) {
    return readWave(asBytes(file), "test.wav");
}

TEST(Wave, ReadsEightBitsAndALoopRegion) {
    const Wave wave = read(loopedFile());
    EXPECT_EQ(wave.rate, 11025);
    EXPECT_EQ(wave.samples, (Samples{0, 127 * 256, -127 * 256}));
    EXPECT_EQ(wave.loopStart, 1);
}

TEST(Wave, ARegionWithAnotherPurposeLeavesItWhole) {
    std::string file = loopedFile();
    EXPECT_EQ(read(file.replace(file.find("mark"), 4, "rgn ")).samples.size(), 5);
}

TEST(Wave, MixesChannelsAndKeepsWhatACutFileHas) {
    const std::string file = waveFile(
        2, 16, chunk("data", littleEndian(100, 2) + littleEndian(300, 2) + littleEndian(0x00100010, 4)));
    EXPECT_EQ(read(file).samples, (Samples{200, 16}));
    EXPECT_EQ(read(file.substr(0, file.size() - 1)).samples, Samples{200});
    EXPECT_FALSE(read(file).loopStart);
}

TEST(Wave, RefusesWhatItCannotPlay) {
    EXPECT_THROW(read(waveFile(1, 4, chunk("data", "abcd"), 2)), Error);
    EXPECT_THROW(read(waveFile(0, 8, chunk("data", "abcd"))), Error);
    EXPECT_THROW(read(waveFile(1, 8, "")), Error);
}

TEST(Wave, IsValidOrRefusedAfterAnyDamage) {
    std::mt19937 random(1);
    int accepted = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        std::string file = loopedFile();
        for (int hit = 0; hit < 3; ++hit) file[random() % file.size()] = static_cast<char>(random());
        if (trial % 3 == 0) file.resize(random() % file.size());
        try {
            const Wave wave = read(file);
            ASSERT_GT(wave.rate, 0);
            ASSERT_TRUE(!wave.loopStart || *wave.loopStart < wave.samples.size());
            ++accepted;
        } catch (const Error& error) {
            ASSERT_TRUE(std::string_view(error.what()).starts_with("test.wav"));
        }
    }
    EXPECT_GT(accepted, 100);
}

TEST(Sentence, GivesEachWordItsOptions) {
    const std::vector<Word> words = parseWords("hgrunt/(t20) clik(p120 v80) we!(s10e90), (p90)go.  // Why.");
    const std::vector<Word> expected{{"hgrunt/clik.wav", {.pitch = 120, .volume = 80, .compression = 20}},
                                     {"hgrunt/we!.wav", {.start = 10, .end = 90, .compression = 20}},
                                     {"hgrunt/_comma.wav", {.compression = 20}},
                                     {"hgrunt/go.wav", {.pitch = 90, .compression = 20}}};
    ASSERT_EQ(words.size(), expected.size());
    for (size_t index = 0; index < words.size(); ++index) {
        EXPECT_EQ(words[index].file, expected[index].file);
        EXPECT_EQ(words[index].options, expected[index].options) << words[index].file;
    }
    EXPECT_EQ(parseWords("alert. go(p").at(1).file, "vox/_period.wav");
}

TEST(Sentence, EndsAtItsLimits) {
    std::string words;
    std::string options;
    while (words.size() < 1'000'000) {
        words += "go ";
        options += "(p90) ";
    }
    EXPECT_EQ(parseWords(words).size(), 64);
    EXPECT_TRUE(parseWords(options + "go").empty());
}

TEST(Sentence, ShapesAWordByItsOptions) {
    const auto spoken = [](const WordOptions& options, int pitch = 100) {
        Wave speech;
        appendWord(speech, {.rate = 11025, .samples = Samples(4000, 1000)}, options, pitch);
        return speech.samples;
    };
    EXPECT_EQ(spoken({}), Samples(8000, 1000));
    EXPECT_EQ(spoken({.pitch = 200, .volume = 50}), Samples(4000, 500));
    EXPECT_EQ(spoken({.pitch = 150}, 50).size(), 4000);
    EXPECT_EQ(spoken({.start = 25, .end = 50}).size(), 2000);
    EXPECT_EQ(spoken({.compression = 40}).size(), 4800);
    EXPECT_TRUE(spoken({.start = 100}).empty());
}

TEST(Sentence, IsNumberedAsTheGameNumbersIt) {
    const Sentences sentences(
        "// One two\r\n\r\nFIRST a\r\n9LIVES b\r\nALONE\r\n\tTABBED c\r\n  Second d "
        "e");
    EXPECT_EQ(*sentences.find("0"), "a");
    EXPECT_EQ(*sentences.find("1"), "d e");
    EXPECT_EQ(*sentences.find("SECOND"), "d e");
    EXPECT_EQ(*sentences.find("tabbed"), "c");
    EXPECT_EQ(sentences.find("2"), nullptr);
}

TEST(Transcript, ReadsAsSpeech) {
    const auto of = [](std::string_view line) { return transcriptOf(parseWords(line)); };
    EXPECT_EQ(of("hgrunt/(t20) clik(p120) squad!, we!(e90) got! hostiles!(v80), clik"),
              "Squad, we got hostiles!");
    EXPECT_EQ(of("fvox/beep, beep, minor_fracture. morphine_shot"), "Minor fracture. Morphine shot.");
    EXPECT_EQ(of("scientist\\C1A0_sci_hello2"), "Hello.");
    EXPECT_EQ(of("sector 7 i"), "Sector 7 I.");
    EXPECT_EQ(of("fvox/blip, blip"), "");
}

}  // namespace
}  // namespace fl::audio
