// The HUD's files, its canvas, and the triangles that a library draws.
#include <gtest/gtest.h>

#include "goldsrc/files/file_view.h"
#include "lambdavr/game/client/hud/canvas.h"
#include "lambdavr/game/client/hud/sprite_list.h"
#include "lambdavr/game/client/hud/titles.h"
#include "lambdavr/game/client/triangles.h"
#include "support/places.h"

namespace fl::hud {
namespace {

TEST(Titles, TakeTheDirectivesBeforeThemInAFileFromWindows) {
    Titles titles(
        "\xEF\xBB\xBF$Position -1 0.5\r\n$color 1 2 3 // note\r\n// FIRST\r\nFirst\r\n{\r\nOne\r\n\r\n "
        "two\r\n}\r\n"
        "$holdtime 2.5\n$effect 2\nSECOND\n{\n}\nTORN\n{\nno end");
    const abi::Title& first = *titles.find("FIRST");
    EXPECT_STREQ(first.text, "One\n\n two");
    EXPECT_EQ(first.position, Vec2(-1, 0.5));
    EXPECT_EQ(first.colour[2], 3);
    EXPECT_EQ(first.holdSeconds, 0);
    EXPECT_EQ(titles.find("second")->holdSeconds, 2.5);
    EXPECT_EQ(titles.find("second")->colour[2], 3);
    EXPECT_EQ(titles.find("TORN"), nullptr);
}

TEST(Titles, TakeCommentsAnywhereOutsideTheirText) {
    Titles titles(
        "$holdtime 2.5// long\n$color nan 1 2\nA // first\n{ // here\nhttp://a\n} // done\n{\nnameless\n}");
    EXPECT_STREQ(titles.find("a")->text, "http://a");
    EXPECT_EQ(titles.find("a")->holdSeconds, 2.5);
    EXPECT_EQ(titles.find("a")->colour[0], 0);
    EXPECT_EQ(parseSpriteList("// Old\r1\ra 640 b 0 0 8 24// last\r").at(0).rect.bottom, 24);
}

TEST(Titles, HaveTheSameAccentsInUtf8AndLatin1) {
    Titles titles("NEW\n{\nCafé ¡\n}\nOLD\n{\nCaf\xE9 \xA1\n}\n");
    EXPECT_STREQ(titles.find("new")->text, "Caf\xE9 \xA1");
    EXPECT_STREQ(titles.find("old")->text, "Caf\xE9 \xA1");
}

TEST(Titles, HaveOneByteForEachLetterInAnyScript) {
    Titles titles("A\n{\nЧёрная “Меза” à l’été\n}\n");
    const std::string_view text = titles.find("a")->text;
    std::u32string drawn;
    for (const char byte : text) drawn += titles.alphabet[byte];
    EXPECT_EQ(drawn, U"Чёрная “Меза” à l’été");
    EXPECT_EQ(titles.alphabet.lettersOf(text), drawn);
    EXPECT_EQ(titles.alphabet.lettersOf("Ωμέγα"), U"Ωμέγα");
}

TEST(Alphabet, StartsAsTheCodePageAndEndsAt128Letters) {
    Alphabet alphabet("russian");
    EXPECT_EQ(alphabet.encode("Да"), "\xC4\xE0");
    EXPECT_EQ(alphabet.lettersOf("\xCD\xE5\xF2"), U"Нет");
    std::string many = "\xFF\xFE";
    for (char low = 0; low < 127; ++low) many += {low, '\x4E'};
    EXPECT_EQ(alphabet.encode(many).find('?'), 126u);
    EXPECT_EQ(alphabet.lettersOf("\xC4\xE0"), U"Да");
}

TEST(Titles, ComeFromTheServerToo) {
    Titles titles("");
    const std::vector<uint8_t> message{3, 0, 0xe0, 0, 0x10, 2, 9, 9,   9, 9,   0,   0, 0,
                                       0, 0, 1,    0, 2,    0, 3, 128, 0, 'H', 'i', 0};
    const abi::Title* title = titles.receive(message);
    ASSERT_EQ(titles.find(title->name), title);
    EXPECT_STREQ(title->text, "Hi");
    EXPECT_EQ(title->position, Vec2(-1, 0.5));
    EXPECT_EQ(title->holdSeconds, 3);
    EXPECT_EQ(title->effectSeconds, 0.5);
    EXPECT_EQ(titles.receive(std::span(message).first(10)), nullptr);
}

TEST(SpriteList, EndsAtItsLastWholeRow) {
    const auto rows = parseSpriteList(
        "\xEF\xBB\xBF"
        "9\r\n// Digits\r\nnumber_0\t640 hud7 10 20 24 25\r\ntorn 640");
    ASSERT_EQ(rows.size(), 1u);
    EXPECT_STREQ(rows[0].sprite, "hud7");
    EXPECT_EQ(IVec2(rows[0].rect.right, rows[0].rect.bottom), IVec2(34, 45));
}

TEST(HudSize, KeepsTheWindowsShapeAndStaysLegible) {
    EXPECT_EQ(hudSizeFor({}, 1), IVec2(640, 480));
    EXPECT_EQ(hudSizeFor(IVec2(1280, 720), 1), IVec2(1280, 720));
    EXPECT_EQ(hudSizeFor(IVec2(3840, 2160), 1), IVec2(1280, 720));
    EXPECT_EQ(hudSizeFor(IVec2(1920, 1080), 2), IVec2(1920, 1080));
    EXPECT_EQ(hudSizeFor(IVec2(100, 100), 1), IVec2(640, 640));
}

class Drawing : public testing::Test {
protected:
    static Path writeGame() {
        writeFile(test::outputFolder() / "valve/liblist.gam", asBytes("game \"Test\"\n"));
        return test::outputFolder();
    }

    Path data_ = writeGame();
    goldsrc::FileSystem files_{data_, data_ / "home", "valve"};
    goldsrc::ModelCache cache_{files_};
    effects::ClientWorld world_{files_, cache_};
};

TEST_F(Drawing, TheGamesFontWinsUnlessItIsDamaged) {
    std::array<uint16_t, 512> letters{};
    letters['A' * 2] = 256 * 8 + 16;
    letters['A' * 2 + 1] = 7;
    goldsrc::FileBuilder wad;
    wad.append(goldsrc::Magic{'W', 'A', 'D', '3'});
    wad.append(std::array{1, 12, 44, 0, 0, 0x46});
    wad.append(goldsrc::FixedText<16>("CREDITSFONT"));
    wad.append(std::array{256, 16, 2, 8});
    wad.append(letters);
    wad.append(std::vector<uint8_t>(256 * 16 + 2 + 768));
    const Bytes file = wad.finish();

    files_.write("gfx.wad", file);
    const Font own = loadFont(files_, world_.models.keeper(), 2);
    EXPECT_EQ(own.widthOf(U"AA"), 28);
    EXPECT_GT(own[U'Ж'].advance, own[U'г'].advance);
    EXPECT_NE(own[U'’'].picture.sprite, own['?'].picture.sprite);
    EXPECT_EQ(own['A'].uvMin, Vec2(16.0f / 256, 0.5));

    files_.write("gfx.wad", ByteSpan(file).first(2000));
    const Font builtIn = loadFont(files_, world_.models.keeper(), 1);
    EXPECT_GT(builtIn.widthOf(U"W"), builtIn.widthOf(U"i"));
}

TEST_F(Drawing, TheScissorCutsAPictureWithoutSquashingIt) {
    const Font font(world_.models.keeper(), 1);
    Canvas canvas(font, {world_.models.white()});
    canvas.scissor = abi::Rect{104, 200, 0, 200};
    const abi::Rect rightHalf{8, 99, 0, 16};
    canvas.drawPicture(world_.models.dot(), &rightHalf, {100, 50}, Vec4(1));
    const auto& corners = canvas.quads().at(0).corners;
    EXPECT_EQ(corners[0].position, Vec3(104, 50, 0));
    EXPECT_EQ(corners[0].uv, Vec2(0.75, 0));
    EXPECT_EQ(corners[2].position, Vec3(108, 66, 0));
}

TEST_F(Drawing, TrianglesShowOnlyTheirFrontsUnlessTwoSided) {
    client::Triangles triangles(world_);
    std::vector<scene::Quad> quads;
    const auto facesOf = [&](abi::Primitive primitive, float x, bool twoSided = false) {
        quads.clear();
        triangles.drawInMap(&quads);
        triangles.mode = abi::RenderMode::Additive;
        triangles.colour = {1, 0, 0, 0.2f};
        triangles.twoSided = twoSided;
        triangles.begin(primitive);
        for (int corner = 0; corner < 6; ++corner) triangles.add(Vec3(x, -(corner & ~1), corner & 1));
        triangles.end();
        return quads.size();
    };
    EXPECT_EQ(facesOf(abi::Primitive::Strip, -9), 0u);
    EXPECT_EQ(facesOf(abi::Primitive::Strip, -9, true), 4u);
    EXPECT_EQ(facesOf(abi::Primitive::Strip, 9), 4u);
    EXPECT_EQ(facesOf(abi::Primitive::QuadStrip, 9), 2u);
    EXPECT_EQ(facesOf(abi::Primitive::Lines, 9), 3u);
    EXPECT_EQ(quads[0].corners[0].tint, (Rgba8{51, 0, 0, 0}));
}

}  // namespace
}  // namespace fl::hud
