// The system's functions and objects, called as a library would call them.
#include <gtest/gtest.h>

#include "lambdavr/game/libraries/system/common.h"
#include "lambdavr/game/libraries/vgui/mangling.h"
#include "lambdavr/game/libraries/vgui/vgui.h"
#include "lambdavr/game/libraries/windows/windows.h"
#include "support/places.h"

namespace fl::x86 {
namespace {

class OnWindows : public testing::Test {
protected:
    OnWindows() {
        setUpWindows(process);
        defineFileSystem(process);
    }

    static goldsrc::FileSystem makeGame(const Path& folder) {
        writeFile(folder / "mod/liblist.gam", asBytes("game \"Mod\""));
        writeFile(folder / "mod/maps/a.txt", asBytes("12345"));
        return {folder, folder / "home", "mod"};
    }

    template <typename... Values>
    uint32_t call(const std::string& name, Values... values) {
        return process.machine.call<uint32_t>(process.find(name), values...);
    }

    template <typename... Values>
    uint32_t callVirtual(Address object, uint32_t slot, Values... values) {
        return process.machine.callMethod<uint32_t>(load(load(object) + 4 * slot), object, values...);
    }

    const goldsrc::FileSystem files = makeGame(test::outputFolder());
    Process process{Platform::Windows, files};
    const Address out = process.heap.allocate(512);
};

TEST_F(OnWindows, SeekingBeforeAFileFailsAsTheCRuntimeExpects) {
    const Address file =
        call("CreateFileA", process.heap.copy("C:\\Half-Life\\mod\\maps\\a.txt"), 0x80000000, 0, 0, 3, 0, 0);
    EXPECT_EQ(call("SetFilePointer", file, -6, 0, SEEK_END), UINT32_MAX);
    EXPECT_EQ(call("GetLastError"), 131U);
    EXPECT_EQ(call("SetFilePointer", file, -2, 0, SEEK_END), 3U);
    call("ReadFile", file, out, 10, out + 16, 0);
    EXPECT_STREQ(at<char>(out), "45");
}

TEST_F(OnWindows, TheFileSystemHasMicrosoftsOrderOfFunctions) {
    const Address system = call("CreateInterface", process.heap.copy("VFileSystem009"), 0);
    const Address name = process.heap.copy("maps/A.txt");
    EXPECT_EQ(callVirtual(system, 14, name), 5U);
    EXPECT_EQ(callVirtual(system, 21, out, 3, callVirtual(system, 10, name, process.heap.copy("rb"), 0)), 3U);
    EXPECT_STREQ(at<char>(out), "123");
    EXPECT_STREQ(at<char>(callVirtual(system, 27, process.heap.copy("maps/*.txt"), out, 0)), "a.txt");
    EXPECT_EQ(callVirtual(system, 28, load(out)), 0U);
}

TEST_F(OnWindows, APanelIsUsableThroughItsTable) {
    Vgui vgui(process);
    process.machine.callMethod(vgui.find("??0Label@vgui@@QAE@PBDHHHH@Z"), out, process.heap.copy("text"), 1,
                               2, 30, 40);
    EXPECT_EQ(callVirtual(out, 6), 30U);  // getWide
    EXPECT_EQ(callVirtual(out, 10), 1U);  // isVisible
    callVirtual(out, 9, false);
    EXPECT_EQ(callVirtual(out, 10), 0U);
    EXPECT_EQ(callVirtual(vgui.rootPanel(640, 480), 7), 480U);  // getTall
}

TEST(VguiNames, TellTheirParameters) {
    const auto parameters = [](const char* name) { return demangleVgui(name)->method.parameters; };
    EXPECT_EQ(parameters("?getBounds@Panel@vgui@@UAEXAAH000@Z"), "oooo");
    EXPECT_EQ(parameters("?init@LineBorder@vgui@@EAEXHVColor@2@@Z"), "wc");
    EXPECT_EQ(parameters("?setText@Label@vgui@@UAAXPBDZZ"), "v");
    EXPECT_EQ(parameters("??0Font@vgui@@QAE@PBDPAXHHHMH_N222@Z"), "wwwwwwwwwww");
    EXPECT_EQ(parameters("??0Color@vgui@@QAE@W4SchemeColor@Scheme@1@@Z"), "w");
    EXPECT_EQ(parameters("?getParent@Panel@vgui@@UAEPAV12@XZ"), "");
    EXPECT_EQ(parameters("_ZN4vgui5Panel6getPosERiS1_"), "oo");
    EXPECT_FALSE(demangleVgui("strlen"));
}

}  // namespace
}  // namespace fl::x86
