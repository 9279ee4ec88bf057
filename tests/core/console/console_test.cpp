#include "core/console/console.h"

#include <gtest/gtest.h>

#include "core/base/error.h"

namespace fl::console {
namespace {

using Lines = std::vector<std::string>;

class ConsoleTest : public testing::Test {
protected:
    ConsoleTest() {
        console.addCommand("note", [this](const Command& command) {
            std::string line;
            for (size_t i = 1; i < command.size(); ++i) line += fl::format("[{}]", command[i]);
            notes.push_back(line);
        });
    }

    std::map<std::string, std::string, std::less<>> files;
    Lines notes;
    Console console{[this](std::string_view name) {
        const auto found = files.find(name);
        return found == files.end() ? std::nullopt : std::optional(found->second);
    }};
};

TEST_F(ConsoleTest, QuotesKeepSemicolonsAndComments) {
    console.run("note \"a; b // c\" d;note \"\" e//; note f\nnote \"open\nnote g");
    EXPECT_EQ(notes, (Lines{"[a; b // c][d]", "[][e]", "[open]", "[g]"}));
}

TEST_F(ConsoleTest, AFileWorksAsPeopleSaveIt) {
    for (const char* text :
         {"note a\nnote é\n", "\xEF\xBB\xBFnote a\r\n\r\nnote é", "NOTE\ta \rNote  é // why\r"}) {
        notes.clear();
        files["a file.cfg"] = text;
        console.run("exec \"a file.cfg\"; note end");
        EXPECT_EQ(notes, (Lines{"[a]", "[é]", "[end]"})) << text;
    }
}

TEST_F(ConsoleTest, WaitHoldsTheRestForAFrame) {
    console.queue("alias step \"note 1; wait; note 2\"; step; note 3");
    console.runQueued();
    EXPECT_EQ(notes, Lines{"[1]"});
    console.run("note now");
    console.runQueued();
    EXPECT_EQ(notes, (Lines{"[1]", "[now]", "[2]", "[3]"}));
    EXPECT_TRUE(console.idle());
}

TEST_F(ConsoleTest, AConfigThatLoopsDoesNotHoldUpThePlayer) {
    console.run("alias loop \"note config; wait; loop\"; loop");
    console.queueFromPlayer("note 1; wait; note 2");
    console.runQueued();
    console.runQueued();
    EXPECT_EQ(notes, (Lines{"[config]", "[1]", "[config]", "[2]", "[config]"}));
}

TEST_F(ConsoleTest, AnAliasIsThePlayersOnlyIfTheyBothDefineAndCallIt) {
    console.addCommand("who", [this](const Command& command) {
        if (command.fromPlayer) notes.push_back(command[1]);
    });
    files["mod.cfg"] = "who file; alias theirs who theirs; mine";
    console.queueFromPlayer("alias mine who mine; exec mod.cfg; theirs; mine");
    console.runQueued();
    console.run("who library");
    console.runFromPlayer("who button");
    EXPECT_EQ(notes, (Lines{"mine", "button"}));
}

TEST_F(ConsoleTest, WhatRunsItselfIsStopped) {
    files["loop.cfg"] = "exec loop.cfg; exec loop.cfg";
    console.queue("note kept");
    console.run("alias loop loop; loop");
    console.run("exec loop.cfg");
    console.runQueued();
    EXPECT_EQ(notes, Lines{"[kept]"});
}

TEST_F(ConsoleTest, AFileThatRunsItselfIsReadOnlyAHundredTimesAndAHugeOneNever) {
    files["loop.cfg"] = "note again; exec loop.cfg";
    files["huge.cfg"] = "note huge" + std::string(1 << 20, ' ');
    console.run("exec huge.cfg; exec loop.cfg");
    EXPECT_EQ(notes.at(0), "[again]");
    EXPECT_LE(notes.size(), 100u);
}

TEST_F(ConsoleTest, AFileWithAnEndlessCommandOrInUtf16IsNotRun) {
    files["long.cfg"] = "note long; note " + std::string(4096, 'a');
    files["wide.cfg"] = std::string("\xFF\xFE;\0note wide", 13);
    files["ended.cfg"] = std::string("note ended\n\0", 12);
    console.run("exec long.cfg; exec wide.cfg; exec ended.cfg");
    EXPECT_EQ(notes, Lines{"[ended]"});
}

TEST_F(ConsoleTest, AHugeFileIsNotReadOverAndOver) {
    files["huge.cfg"] = std::string(2 << 20, ' ');
    console.run("alias again \"note again; exec huge.cfg; again\"; again");
    EXPECT_EQ(notes.size(), 2u);
}

TEST_F(ConsoleTest, AFailingCommandDoesNotStopTheNext) {
    console.addCommand("bad", [](const Command&) { fail("no"); });
    console.run("bad; unheard_of; exec absent.cfg; note on");
    EXPECT_EQ(notes, Lines{"[on]"});
}

TEST_F(ConsoleTest, ProgramArgumentsStayWords) {
    console.queueProgramArguments(Lines{"+note", "a; note b", "-1", "+5", "+note c d", "+note"});
    console.runQueued();
    EXPECT_EQ(notes, (Lines{"[a; note b][-1][+5]", "[c][d]", ""}));
    EXPECT_THROW(console.queueProgramArguments(Lines{"stray"}), Error);
}

TEST_F(ConsoleTest, AValueCannotBreakOutOfItsQuotes) {
    const console::Cvar& sky = console.cvars().define("sky", "");
    console.cvars().set("sky", "dusk\"; note injected\nnote again");
    console.run(fl::format("note \"{}\"", sky.text));
    EXPECT_EQ(notes.size(), 1u);
}

TEST_F(ConsoleTest, AFollowerIsKeptUpToDateUntilItLeaves) {
    console.run("set sk_health 30");
    console::Cvar theirs;
    console.cvars().follow("sk_Health", &theirs, [&](const console::Cvar& now) { theirs = now; });
    EXPECT_EQ(theirs.value, 30);

    console.run("SK_HEALTH 2.5");
    EXPECT_EQ(theirs.value, 2.5f);
    EXPECT_STREQ(theirs.text, "2.5");

    console.cvars().unfollow(&theirs);
    console.cvars().set("sk_health", 1);
    EXPECT_EQ(theirs.value, 2.5f);
    EXPECT_STREQ(console.cvars().text("sk_health"), "1");
}

}  // namespace
}  // namespace fl::console
