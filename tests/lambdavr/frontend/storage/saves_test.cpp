// The file format and the folder of saves.
#include <csignal>
#include <random>
#include <thread>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/serial/archive.h"
#include "lambdavr/frontend/storage/picture.h"
#include "lambdavr/frontend/storage/store.h"
#include "lambdavr/link/saves/save_file.h"
#include "support/places.h"

namespace fl::saves {
namespace {

// Its time tells it from others.
SavedGame gameAt(double time) {
    const LibraryData data{
        .bytes = Bytes(64, std::byte{3}), .tokens = {"", "origin"}, .functions = {"think"}};
    return {.game = "valve",
            .libraryName = "hl_amd64.so",
            .libraryChecksum = 77,
            .variables = {{"skill", "2"}},
            .globalState = data,
            .levels = {{.map = "hall",
                        .mapChecksum = 5,
                        .time = time,
                        .library = data,
                        .entities = {{"worldspawn", "", 0, 0, 32}, {"player", "", 1u << 31, 32, 32}},
                        .exits = {{"yard", "gate", {1, 2, 3}}},
                        .lightStyles = {"m", "az"},
                        .staticDecals = {{{4, 5, 6}, 1, 0, 0}}}},
            .sections = {{"note", {std::byte{9}}}}};
}

void write(Store& store, std::string_view name, double time) {
    store.write(name, std::make_shared<SavedGame>(gameAt(time)));
}

double timeOf(Store& store, std::string_view name) {
    return store.read(name).levels[0].time;
}

std::string refusalOf(ByteSpan file) {
    try {
        parseSave(file, "old.sav");
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

TEST(SaveFile, ReadsBackWhatWasWritten) {
    const Bytes file = writeSave(gameAt(12.5));
    const SavedGame game = parseSave(file, "a.sav");
    EXPECT_EQ(game.levels.at(0).exits.at(0).landmarkOrigin, Vec3(1, 2, 3));
    EXPECT_EQ(game.levels[0].library.tokens, (std::vector<std::string>{"", "origin"}));
    EXPECT_EQ(game.sections, gameAt(0).sections);
    EXPECT_EQ(writeSave(game), file);
}

TEST(SaveFile, AnyChangedByteOrLostEndIsRefusedByName) {
    const Bytes good = writeSave(gameAt(1));
    for (size_t place = 0; place < good.size(); ++place) {
        Bytes changed = good;
        changed[place] ^= std::byte{1};
        EXPECT_TRUE(refusalOf(changed).starts_with("old.sav ")) << place;
        EXPECT_TRUE(refusalOf(std::span(good).first(place)).starts_with("old.sav ")) << place;
    }
}

TEST(SaveFile, ALaterFormatAsksForAnUpdate) {
    Bytes file = writeSave(gameAt(1));
    file[8] = std::byte{kFormatVersion + 1};
    EXPECT_TRUE(refusalOf(file).ends_with("update it"));
}

TEST(SaveFile, WhatCouldNotBeLoadedIsNotWritten) {
    SavedGame game = gameAt(1);
    game.levels[0].entities[1].size = 33;
    EXPECT_THROW(writeSave(game), Error);
    game.levels.clear();
    EXPECT_THROW(writeSave(game), Error);
    EXPECT_THROW(writeSave(gameAt(NAN)), Error);
}

TEST(Archive, AHugeCountCostsNothing) {
    EXPECT_THROW(serial::decode<std::vector<std::string>>(serial::encode(UINT32_MAX)), Error);
    EXPECT_THROW(serial::decode<std::string>(serial::encode(UINT32_MAX)), Error);
}

TEST(Picture, IsTheMiddleOfAViewOfAnySize) {
    for (const int side : {16, 500}) {
        Image view(side, side, {10, 20, 30, 255});
        for (int x = 0; x < side; ++x) view.at(x, 0) = {255, 0, 0, 255};
        Sections sections;
        EXPECT_FALSE(pictureIn(sections));
        addPicture(sections, view);
        EXPECT_EQ(pictureIn(sections)->pixels,
                  Image(kPictureWidth, kPictureHeight, {10, 20, 30, 255}).pixels);
    }
}

TEST(Store, TellsOnceOfAWriteThatFailed) {
    const Path folder = test::outputFolder();
    writeFile(folder / "saves", asBytes("a file is in the way"));
    Store store(folder / "saves");
    write(store, "quick", 1);
    store.finish();
    EXPECT_NE(store.takeFailure().value_or("").find("quick.sav"), std::string::npos);
    EXPECT_FALSE(store.takeFailure());
}

TEST(Store, ListsNewestFirstAndDeletesInAnyLetterCase) {
    const Path folder = test::outputFolder();
    Store store(folder);
    write(store, "quick", 1);
    store.finish();
    const auto now = last_write_time(folder / "quick.sav");
    last_write_time(folder / "quick.sav", now - std::chrono::hours(2));
    for (const char* file : {"Boss Fight.SAV", "quick.sav.new", ".hidden.sav", "notes.txt"})
        writeFile(folder / file, writeSave(gameAt(7)));
    last_write_time(folder / "Boss Fight.SAV", now - std::chrono::hours(1));
    write(store, "quick", 2);
    EXPECT_EQ(timeOf(store, "boss fight"), 7);

    std::vector<std::string> names;
    for (const Store::Listing& save : store.list()) names.push_back(save.name);
    EXPECT_EQ(names, (std::vector<std::string>{"quick", "Boss Fight", "quick01"}));
    store.remove("BOSS FIGHT");
    EXPECT_EQ(store.list().size(), 2);
    EXPECT_THROW(store.remove("boss fight"), Error);
    EXPECT_THROW(store.remove("../notes"), Error);
}

TEST(Store, ANameStaysInTheFolder) {
    const Store store("saves");
    EXPECT_EQ(store.pathOf("Café 2.SAV"), "saves/café 2.sav");
    for (const std::string_view name : {"", "..", "../a", "/etc/a", "a\\b", "c:a", "a\nb", ".sav"})
        EXPECT_THROW(store.pathOf(name), Error) << name;
    EXPECT_THROW(store.pathOf(std::string(65, 'a')), Error);
}

TEST(Store, KeepsThePreviousQuickAndAutoSave) {
    const Path folder = test::outputFolder();
    Store store(folder);
    for (const double time : {1, 2, 3}) {
        for (const char* name : {"Quick", "autosave", "mine"}) write(store, name, time);
    }
    for (const char* name : {"quick", "autosave", "mine"}) EXPECT_EQ(timeOf(store, name), 3);
    for (const char* name : {"quick01", "autosave01"}) EXPECT_EQ(timeOf(store, name), 2);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 5);
}

TEST(Store, AFloodOfSavesDoesNotPileUp) {
    Store store(test::outputFolder());
    const auto game = std::make_shared<const SavedGame>(gameAt(1));
    for (int count = 0; count < 40; ++count) {
        store.write("flood", game);
        ASSERT_LE(game.use_count(), 1 + 8);
    }
}

TEST(Store, WithNoRoomOnTheDiskEarlierSavesStay) {
    Store store(test::outputFolder());
    write(store, "quick", 1);
    write(store, "quick", 2);
    store.finish();

    rlimit usual{};
    ::getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{40, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    ::setrlimit(RLIMIT_FSIZE, &tight);
    write(store, "quick", 3);
    store.finish();
    ::setrlimit(RLIMIT_FSIZE, &usual);

    EXPECT_EQ(timeOf(store, "quick"), 2);
    EXPECT_EQ(timeOf(store, "quick01"), 1);
}

TEST(Store, AWriterKilledAtAnyMomentLeavesWholeSaves) {
    Store store(test::outputFolder());
    write(store, "quick", 1);
    write(store, "quick", 1);
    store.finish();

    std::minstd_rand random(1);
    for (int round = 2; round < 202; ++round) {
        std::fflush(stdout);
        const pid_t writer = ::fork();
        ASSERT_GE(writer, 0);
        if (writer == 0) {
            ::close(STDOUT_FILENO);
            ::open("/dev/null", O_WRONLY);
            for (;; store.finish()) write(store, "quick", round);
        }
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 5000));
        ::kill(writer, SIGKILL);
        ::waitpid(writer, nullptr, 0);
        ASSERT_GE(timeOf(store, "quick"), timeOf(store, "quick01"));
    }
}

}  // namespace
}  // namespace fl::saves
