// Sentences, captions, titles, configs, and glassd's spec and colours.
#include "core/base/error.h"
#include "core/console/console.h"
#include "glassd/spec/colour.h"
#include "glassd/spec/spec.h"
#include "goldsrc/files/encoding.h"
#include "goldsrc/files/game_info.h"
#include "goldsrc/sound/captions.h"
#include "goldsrc/sound/sentences.h"
#include "graphics/glass/live_glass.h"
#include "lambdavr/game/client/hud/sprite_list.h"
#include "lambdavr/game/client/hud/titles.h"
#include "support/places.h"
#include "targets.h"

namespace fl::fuzz {
namespace {

void useSentences(ByteSpan input) {
    const audio::Sentences sentences(asText(input));
    const goldsrc::Wave recording{.rate = 11025, .samples = std::vector<int16_t>(64, 99)};
    for (const char* key : {"0", "1", "alert"}) {
        const std::string* line = sentences.find(key);
        if (line == nullptr) continue;
        goldsrc::Wave speech;
        for (const audio::Word& word : audio::parseWords(*line))
            audio::appendWord(speech, recording, word.options, 100);
    }
}

Samples sentences() {
    return samplesOf(
        {"// Guards\r\nALERT guard/(t20) click(p120) halt!(e90), who(s5 v80) goes.\r\nCALM a/b c\n"});
}

void useCaptionList(ByteSpan input) {
    audio::Captions captions;
    captions.addList(asText(input));
    captions.find(asText(input));
}

Samples captionLists() {
    return samplesOf({"// Who\r\ngd 255 200 120\r\nHELLO gd Good day.\nguide/a.wav !6 ^0.5 gd Подожди\n"});
}

// The input is each of the three files.
void useCaptionDictionary(ByteSpan input) {
    audio::Captions captions;
    captions.addDictionary(asText(input), asText(input), asText(input));
    captions.find("hello");
}

Samples captionDictionaries() {
    return samplesOf(
        {"Title,Translation,Color,Duration,Speaker\r\nHELLO,#a,Sky,2.5,#a\r\nb.wav,\"Yes, \"\"b\"\"\"\r\n"
         "\"a\" \"Say \\\"one\\\"\\nnow\"\n\"Sky\" \"0 0 255 255\"\n"});
}

void useTitles(ByteSpan input) {
    FL_ASSERT(goldsrc::lettersIfUtf8(goldsrc::decodeText(asText(input), "russian")));
    hud::Titles titles(asText(input));
    titles.find("open");
    titles.receive({reinterpret_cast<const uint8_t*>(input.data()), input.size()});
    hud::parseSpriteList(asText(input));
}

Samples titles() {
    return samplesOf(
        {"$position -1 0.6\n$effect 2\n$color 1 2 3\n$color2 4 5 6\n$fadein 0.1\n$fadeout 1\n$fxtime 0.2\n"
         "$holdtime 3\n// A title\nOPEN\n{\nOne line\nand another\n}\n",
         "2\nnumber_0 640 numbers 0 0 20 24\ncross 320 icons 80 24 32 32\n"});
}

// Whatever file it runs is itself.
void useConfig(ByteSpan input) {
    console::Console console([&](std::string_view) { return std::string(asText(input)); });
    console.cvars().define("skill", "1");
    console.setFallback([](const console::Command&) {});
    console.queue(asText(input));
    for (int frame = 0; frame < 3; ++frame) console.runQueued();

    const std::string word = console::quotable(asText(input));
    const std::vector<console::Command> commands = console::parseCommands("say \"" + word + "\"");
    FL_ASSERT(commands.size() == 1 && commands[0][1] == word);
    goldsrc::parseGameInfo("valve", asText(input));
}

Samples configs() {
    return samplesOf(
        {"\xEF\xBB\xBF// Skill\r\nskill \"2\"; set a 1\nalias go \"skill 3; wait; echo done\"\ngo\n",
         "game \"A Mod\"\nstartmap \"a\"\ngamedll_linux \"dlls/a_i386.so\"\nfallback_dir valve\nedicts "
         "2048\n"});
}

void useSpec(ByteSpan input) {
    const glassd::Spec spec = glassd::SpecReader().parse(asText(input), "glassd.json");
    glass::LiveGlass liveGlass;
    double now = 0;
    for (const glassd::Spec& next : {spec, glassd::SpecReader().parse(glassd::demoSpec(), "demo"), spec}) {
        liveGlass.apply(next.description, {now += 0.1});
        for (const glass::LiveSurface& surface : liveGlass.surfaces()) liveGlass.picture(surface, now + 0.05);
    }
}

Samples specs() {
    return filesIn(test::sourceFolder() / "tests/glassd/program/scenes", ".json");
}

void useColour(ByteSpan input) {
    const std::optional<glass::Colour> colour = glassd::parseColour(asText(input));
    if (!colour) fail("not a colour");
    FL_ASSERT(glm::clamp(*colour, 0.0f, 1.0f) == *colour);
}

Samples colours() {
    return samplesOf({"#1a2", "#11aa2280", "rgb(1 2 3 / 50%)", "rgba(1, 2, 3, 0.5)", "scrim"});
}

}  // namespace

std::vector<Target> textTargets() {
    return {{"sentences", useSentences, sentences},
            {"caption_list", useCaptionList, captionLists},
            {"caption_dictionary", useCaptionDictionary, captionDictionaries},
            {"titles", useTitles, titles},
            {"config", useConfig, configs},
            {"spec", useSpec, specs},
            {"colour", useColour, colours}};
}

}  // namespace fl::fuzz
