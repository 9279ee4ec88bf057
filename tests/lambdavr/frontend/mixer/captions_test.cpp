// Both kinds of caption file, in our own words.
#include "goldsrc/sound/captions.h"

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "support/places.h"

namespace fl::audio {
namespace {

TEST(Captions, AListHasProfilesOptionsAndText) {
    Captions captions;
    captions.addList(
        "// Who\r\ngd 255 0 51 // Guide\r\n\r\nHELLO\tgd  Good day, 1 2 3 // all.\r\nhello gd Again\n"
        "Guide\\Wait.wav !6 ^0.5 xx Подожди\nEMPTY gd\n");
    const Caption& hello = *captions.find("!Hello");
    EXPECT_EQ(hello.text, "Good day, 1 2 3 // all.");
    EXPECT_EQ(hello.colour, Vec3(1, 0, 0.2f));
    const Caption& wait = *captions.find("*guide/wait.wav");
    EXPECT_EQ(wait.text, "Подожди");
    EXPECT_EQ(Vec2(wait.seconds, wait.delaySeconds), Vec2(6, 0.5));
    EXPECT_EQ(captions.find("empty"), nullptr);
}

TEST(Captions, ADictionaryTakesItsTextFromALanguageFileOrItsCells) {
    Captions captions;
    captions.addDictionary(
        "Title,Translation,Color,Duration,Speaker\r\n,,,\r\n//OFF,x\r\nguide/a.wav,#A,Sky,2.5,#Guide,,,C "
        "//Added\r\n"
        "SENTENCE:B,\"Yes, \"\"two\"\"\",0 255 0\r\nC,#absent\r\nD,6\" nails\nE,Last",
        "\"lang\"\n{\n\"Guide\" \"[Guide] \"\n\"torn\" \"no end\n\"a\"\t\"Say \\\"one\\\"\\nnow\" // Note\n}",
        "Colors\n{\n\t\"Sky\" \"0 0 255 255\"\n}");
    const Caption& first = *captions.find("Guide/A.wav");
    EXPECT_EQ(first.text, "Say \"one\" now");
    EXPECT_EQ(first.speaker, "[Guide]");
    EXPECT_EQ(first.colour, Vec3(0, 0, 1));
    EXPECT_EQ(first.seconds, 2.5);
    EXPECT_EQ(captions.find("b")->text, "Yes, \"two\"");
    EXPECT_EQ(captions.find("b")->colour, Vec3(0, 1, 0));
    EXPECT_EQ(captions.find("c"), nullptr);
    EXPECT_EQ(captions.find("d")->text, "6\" nails");
    EXPECT_EQ(captions.find("e")->text, "Last");

    captions.addDictionary("Title;Translation;Color;Duration\nF;Ja, gut;;1,5", "", "");
    EXPECT_EQ(captions.find("f")->text, "Ja, gut");
    EXPECT_EQ(captions.find("f")->seconds, 1.5);
}

TEST(Captions, TheLanguageLiesOverEnglishUnlessTheFontLacksIt) {
    const Path data = test::outputFolder();
    writeFile(data / "valve/liblist.gam", asBytes("game Test"));
    EXPECT_FALSE(hasCaptions({data, data, "valve"}));
    writeFile(data / "valve/CaptionMod/dictionary.csv", asBytes("A,#a\nB,#b"));
    writeFile(data / "valve/CaptionMod/dictionary_english.txt", asBytes("a One b Two"));
    for (const auto& [language, first] : {std::pair("russian", "Ж"), {"koreana", "One"}, {"german", "One"}}) {
        if (std::string_view(language) != "german") {
            writeFile(data / fl::format("valve/CaptionMod/dictionary_{}.txt", language),
                      asBytes({"\xFF\xFE\x61\0 \0\x16\x04", 8}));
        }
        goldsrc::Sources sources = goldsrc::FileSystem(data, data, "valve").sources();
        sources.language = language;
        const Captions captions = loadCaptions(goldsrc::FileSystem(sources));
        EXPECT_EQ(captions.find("a")->text, first);
        EXPECT_EQ(captions.find("b")->text, "Two");
    }
}

TEST(Captions, WhatIsPastALimitIsRefused) {
    Captions captions;
    EXPECT_THROW(captions.addList("A xx " + std::string(kMaxCaptionBytes + 1, 'a')), Error);
    std::string many;
    for (size_t number = 0; number <= kMaxCaptions; ++number) many += fl::format("A{},text\n", number);
    EXPECT_THROW(captions.addDictionary(many, "", ""), Error);
    EXPECT_NE(captions.find("a0"), nullptr);
}

}  // namespace
}  // namespace fl::audio
