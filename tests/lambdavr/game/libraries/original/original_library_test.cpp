#include "lambdavr/game/libraries/original/original_library.h"

#include <gmock/gmock.h>

#include "guest/report.h"
#include "support/places.h"

namespace fl::x86 {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Path guestFile(std::string_view name) {
    return test::buildFolder() / "tests/lambdavr/game/libraries/original" / name;
}

class ALibrary : public testing::TestWithParam<const char*> {
protected:
    static goldsrc::FileSystem makeGame(const Path& folder) {
        writeFile(folder / "data/mod/liblist.gam", asBytes("game \"Mod\""));
        writeFile(folder / "data/mod/Notes.txt", asBytes("first"));
        writeFile(folder / "secret.txt", asBytes("secret"));
        return {folder / "data", folder / "home", "mod"};
    }

    void expectAsNative(const char* name, void (*native)()) {
        takeReport();
        native();
        machine.call(library.find(name));
        EXPECT_STREQ(machine.call<const char*>(library.find("takeReport")), takeReport());
    }

    bool copyLine(std::string_view from, std::string_view to) {
        return machine.call<int>(library.find("copyLine"), heap.copy(from), heap.copy(to)) != 0;
    }

    const Path folder = test::outputFolder();
    const goldsrc::FileSystem files = makeGame(folder);
    const OriginalLibrary first{guestFile(GetParam()), files};  // So the other must be relocated.
    OriginalLibrary library{guestFile(GetParam()), files};
    Machine& machine = library.machine();
    Heap heap;
};

TEST_P(ALibrary, HasInitialisersThreadDataAndCasts) {
    expectAsNative("useLanguage", useLanguage);
}

TEST_P(ALibrary, ThrowsAndCatches) {
    expectAsNative("useExceptions", useExceptions);
}

TEST_P(ALibrary, HasTheCLibrary) {
    expectAsNative("useCLibrary", useCLibrary);
}

TEST_P(ALibrary, HasTheStandardLibrary) {
    if (library.platform() == Platform::Windows) GTEST_SKIP() << "Microsoft's headers cannot be had";
    expectAsNative("useStandardLibrary", useStandardLibrary);
}

TEST_P(ALibrary, NamesItsExports) {
    EXPECT_STREQ(library.nameOf(library.find("quit")), "quit");
    EXPECT_TRUE(machine.isCode(library.find("quit")));
    EXPECT_EQ(library.find("absent"), 0U);
}

TEST_P(ALibrary, ReachesOnlyTheGamesFilesAndSavesOnlyGraphs) {
    EXPECT_TRUE(copyLine("MOD\\notes.TXT", (folder / "home/mod/maps/graphs/a.nod").string()));
    EXPECT_EQ(asText(readFile(folder / "home/mod/maps/graphs/a.nod", 100)), "<first>");
    EXPECT_TRUE(copyLine("mod/notes.txt", "mod/config.cfg"));
    EXPECT_TRUE(copyLine("mod/config.cfg", "mod/maps/graphs/b.nod"));
    EXPECT_EQ(asText(files.read("maps/graphs/b.nod")), "<<first>>");
    EXPECT_FALSE(files.exists("config.cfg"));
    EXPECT_FALSE(copyLine((folder / "secret.txt").string(), "mod/a"));
    EXPECT_FALSE(copyLine("mod/../../secret.txt", "mod/a"));
}

TEST_P(ALibrary, EndsItsCallWithAMessage) {
    EXPECT_THAT([&] { machine.call(library.find("quit")); }, ThrowsMessage<Error>(HasSubstr("quit (exit")));
    EXPECT_THAT([&] { machine.call(library.find("throwUncaught")); },
                ThrowsMessage<Error>(HasSubstr("did not catch")));
}

TEST_P(ALibrary, NamesWhatWeLackOnce) {
    const auto call = [&] { machine.call(library.find("callLacking")); };
    if (library.platform() == Platform::Windows) {
        EXPECT_THAT(call, ThrowsMessage<Error>(HasSubstr("neverHeardOf of msvcr120.dll")));
    } else {
        testing::internal::CaptureStderr();
        call();
        EXPECT_THAT(testing::internal::GetCapturedStderr(),
                    testing::MatchesRegex("[^\n]*neverHeardOf[^\n]*\n"));
    }
}

TEST_P(ALibrary, IsRefusedWhenCutShort) {
    Bytes bytes = readFile(guestFile(GetParam()), SIZE_MAX);
    bytes.resize(bytes.size() / 2);
    writeFile(folder / "cut", bytes);
    EXPECT_THAT([&] { loadImage(folder / "cut"); }, ThrowsMessage<Error>(HasSubstr("cut short")));
}

INSTANTIATE_TEST_SUITE_P(Each, ALibrary, testing::Values("modern.so", "old.so", "guest.dll"));

}  // namespace
}  // namespace fl::x86
