#include "rooms.h"

#include "core/base/text.h"
#include "goldsrc/formats/studio_writer.h"
#include "support/places.h"

namespace fl::client {
namespace {

Bytes robotFile(const goldsrc::IndexedImage& skin) {
    goldsrc::StudioModel model = goldsrc::boxModel({Vec3(-4), Vec3(4)}, skin);
    model.attachments = {{0, {10, 0, 0}}};
    model.controllers = {{.input = goldsrc::kMouthInput, .end = 8}};
    model.bones[0].controllers[2] = 0;
    model.sequences.push_back({.name = "rise", .framesPerSecond = 10, .frameCount = 11});
    model.sequences.push_back({.name = "crouch", .framesPerSecond = 10});
    return goldsrc::writeStudioModel(model, [](const goldsrc::KeyframeId& id) {
        return goldsrc::Keyframe{0, 0, id.sequence == 2 ? -10 : static_cast<float>(id.frame)};
    });
}

Path writeGame() {
    Path data = test::outputFolder();
    const goldsrc::IndexedImage image = goldsrc::chequeredImage();
    const goldsrc::IndexedImage small{16, 16, std::vector<uint8_t>(256, 255)};
    writeFile(data / "valve/liblist.gam", asBytes("game \"Test\"\n"));
    writeFile(data / "valve/maps/rooms.bsp",
              readFile(test::sourceFolder() / "tests/goldsrc/world/rooms.bsp", 1 << 20));
    writeFile(data / "valve/models/robot.mdl", robotFile(image));
    writeFile(data / "valve/sprites/spark.spr",
              goldsrc::writeSprite({.size = {16, 16}, .frames = {{{}, small}, {{}, small}}}));
    writeFile(data / "valve/decals.wad", goldsrc::writeWad({{"{hole", small}, {"{sign", image}}));
    for (const int number : {3, 4, 5})
        writeFile(data / fl::format("valve/sound/weapons/explode{}.wav", number), {});
    return data;
}

}  // namespace

Rooms::Rooms() : data_(writeGame()) {
    publish();
}

scene::Scene Rooms::after(double seconds, const scene::Mouths& mouths) {
    snapshot_.time += seconds;
    const auto scene = client_.update(snapshot_, {{.position = kHead}}, mouths);
    snapshot_.happenings = {};
    return *scene;
}

}  // namespace fl::client
