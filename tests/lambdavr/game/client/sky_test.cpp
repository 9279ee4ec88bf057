#include "lambdavr/link/scene/sky.h"

#include <gtest/gtest.h>

#include "core/base/text.h"
#include "support/places.h"

namespace fl::client {
namespace {

// Two rows, the bottom one first. At a width of 2, the top left pixel is red.
Bytes targaFile(int width) {
    std::array<uint8_t, 30> bytes{0, 0, 2, 0, 0, 0, 0, 0, 0,   0, 0, 0, 0, 0, 2, 0, 24, 0,  //
                                  9, 9, 9, 9, 9, 9, 0, 0, 255, 9, 9, 9};
    bytes[12] = static_cast<uint8_t>(width);
    bytes[13] = static_cast<uint8_t>(width >> 8);
    const ByteSpan file = std::as_bytes(std::span(bytes));
    return {file.begin(), file.end()};
}

TEST(Sky, IsReadInAnyCaseAndHasAStandIn) {
    const Path data = test::outputFolder();
    const Path folder = data / "valve/gfx/env";
    for (const char* side : {"RT", "lf", "bk", "ft", "up", "dn"}) {
        writeFile(folder / fl::format("Dusk{}.TGA", side), targaFile(2));
        writeFile(folder / fl::format("wide{}.tga", side), targaFile(2049));
        writeFile(folder / fl::format("torn{}.tga", side), ByteSpan(targaFile(2)).first(8));
        writePng(folder / fl::format("png{}.tga", side), Image(2, 2));
    }
    const goldsrc::FileSystem files(data, data / "home", "valve");
    for (const Image& side : scene::loadSky(files, "dusk")) EXPECT_EQ(side.at(0, 0), (Rgba8{255, 0, 0, 255}));
    for (const char* name : {"wide", "torn", "png", "absent"})
        EXPECT_TRUE(scene::loadSky(files, name)[0].pixels == scene::plainSky()[0].pixels) << name;
}

}  // namespace
}  // namespace fl::client
