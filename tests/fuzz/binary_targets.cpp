// Maps, textures, models, sprites, archives and sounds.
#include <algorithm>

#include "core/base/error.h"
#include "goldsrc/files/file_view.h"
#include "goldsrc/files/pak.h"
#include "goldsrc/formats/model_cache.h"
#include "goldsrc/formats/studio_writer.h"
#include "goldsrc/formats/wave.h"
#include "goldsrc/sound/sentences.h"
#include "goldsrc/world/skeleton.h"
#include "goldsrc/world/surfaces.h"
#include "goldsrc/world/visibility.h"
#include "lambdavr/frontend/render/brush_mesh.h"
#include "lambdavr/frontend/render/world_culler.h"
#include "support/places.h"
#include "targets.h"

namespace fl::fuzz {
namespace {

using namespace goldsrc;

// What is done to every item of a list costs time and finds no more than doing it to the first few.
constexpr size_t kFew = 4;

void walk(const Bsp& bsp) {
    for (size_t index = 0; index < std::min(bsp.submodels.size(), kFew); ++index) {
        const world::BrushModel model{bsp, static_cast<int>(index)};
        const Box& bounds = bsp.submodels[index].bounds;
        for (int hull = 0; hull < kHullCount; ++hull) {
            const Box mover = world::boxOf(static_cast<world::Hull>(hull));
            world::traceBrush(model, mover, bounds.centre(), bounds.max);
            world::traceBrush(model, mover, bounds.min, bounds.max);
            world::contentsAt(model, bounds.centre(), mover);
        }
        world::traceTexture(model, bounds.centre(), bounds.min);
    }
    const Box& bounds = bsp.submodels[0].bounds;
    std::array<int, 16> leaves{};
    world::leavesTouching(bsp, bounds, leaves);
    world::lightAt(bsp, bounds.centre(), {});
    world::LeafSet set(bsp);
    set.addAudibleAround(bounds.centre(), 64);
    set.touches(bounds);
}

void useMap(ByteSpan input) {
    Bsp bsp = parseBsp(input, "maps/fuzz.bsp");
    wadNames(bsp);
    walk(bsp);

    for (MapTexture& texture : bsp.textures) {
        if (texture.image.indices.empty()) texture.image = {1, 1, {0}};
    }
    render::TextureArrayBuilder textureArrays;
    const render::BrushMesh mesh = render::buildBrushMesh(bsp, render::LightmapLayout(bsp), textureArrays);
    const render::Eye eye{{.position = bsp.submodels[0].bounds.centre()}, {-1, 1, 1, -1}};
    render::WorldCuller culler(bsp, mesh);
    for (const bool everything : {false, true}) culler.cull(render::Head({&eye, 1}), 1, everything);
}

Samples maps() {
    return filesIn(test::sourceFolder() / "tests/lambdavr/game/server/maps", ".bsp");
}

void useWad(ByteSpan input) {
    const Wad wad({input.begin(), input.end()}, "fuzz.wad");
    for (size_t index = 0; index < std::min(wad.names().size(), kFew); ++index) {
        if (const auto image = wad.find(wad.names()[index])) render::decodeTexture(*image, index % 2 == 0);
    }
}

Samples wads() {
    const IndexedImage small{16, 16, std::vector<uint8_t>(256)};
    return {writeWad({{"{fence", small}, {"+0lamp", small}}),
            readFile(builtInData() / "range/decals.wad", SIZE_MAX)};
}

// The file also stands for its own texture and sequence files.
void useModel(ByteSpan input) {
    const auto copy = [&](const std::string&) { return Bytes(input.begin(), input.end()); };
    const StudioModel model = parseStudioModel(copy(""), "models/fuzz.mdl", copy);

    world::Bones bones;
    for (size_t index = 0; index < std::min(model.sequences.size(), kFew); ++index) {
        for (const float frame : {0.0f, 100.0f, 256.0f}) {
            const world::Animation animation{static_cast<int>(index),
                                             world::frameOf(model.sequences[index], frame, 0.1f),
                                             {0, 90, 180, 255},
                                             {frame, 99},
                                             30};
            world::poseBones(model, animation, {}, bones);
        }
    }
    world::traceHitboxes(model, bones, {}, Vec3(-99), Vec3(99));
    for (const Attachment& attachment : model.attachments) world::positionOf(attachment, bones);
    for (const BodyPart& part : model.bodyParts) {
        for (const StudioMesh& mesh : part.variants[part.variantFor(1)].meshes) {
            FL_ASSERT(static_cast<size_t>(model.textureOf(mesh, 1)) < model.textures.size());
            for (const uint32_t index : mesh.indices) {
                const StudioVertex& vertex = mesh.vertices.at(index);
                FL_ASSERT(std::max(vertex.bone, vertex.normalBone) < model.bones.size());
            }
        }
    }
    model.textures[0].image.decode(Transparency::Masked);
}

Samples models() {
    StudioModel model = boxModel({Vec3(-4), Vec3(4)}, {2, 2, {0, 1, 2, 3}});
    model.bones.push_back({.name = "arm", .parent = 0, .controllers = {-1, -1, -1, 0, -1, -1}});
    model.controllers.push_back({.turns = true, .end = 90});
    model.attachments.push_back({1});
    model.sequences.push_back({.name = "wave",
                               .framesPerSecond = 9,
                               .frameCount = 5,
                               .blendCount = 2,
                               .events = {{1, 5004, "a.wav"}}});
    const auto wave = [](const KeyframeId& at) {
        return Keyframe{0, 1, 0, 0.1f * static_cast<float>(at.frame)};
    };
    return {writeStudioModel(model, wave), readFile(builtInData() / "range/models/splinter.mdl", SIZE_MAX)};
}

void useSprite(ByteSpan input) {
    const Sprite sprite = parseSprite(input, "sprites/fuzz.spr");
    sprite.frames.front().image.decode(sprite.transparency());
    sprite.frames.back().image.decode(sprite.transparency());
}

Samples sprites() {
    return filesIn(builtInData() / "range/sprites", ".spr");
}

void usePak(ByteSpan input) {
    const Path data = scratchFolder() / "data";
    writeFile(data / "valve/pak0.pak", input);
    readPakDirectory(data / "valve/pak0.pak");
    const FileSystem files(data, scratchFolder() / "home", "valve");
    for (const char* folder : {"", "maps"}) {
        for (const std::string& name : files.list(folder, "")) files.read(name);
    }
}

Samples paks() {
    constexpr std::string_view kText =
        "game \"Fuzz\"\nstartmap \"a\"\nfallback_dir valve\ngamedll dlls\\hl.dll\nedicts 900";
    const auto size = static_cast<int>(kText.size());
    FileBuilder pak;
    pak.append(Magic{'P', 'A', 'C', 'K'});
    pak.append(IVec2(12, 2 * 64));
    for (const char* name : {"liblist.gam", "Maps\\A.bsp"}) {
        pak.append(FixedText<56>(name));
        pak.append(IVec2(12 + 2 * 64, size));
    }
    for (const char letter : kText) pak.append(letter);
    return {pak.finish()};
}

void useWave(ByteSpan input) {
    const Wave wave = readWave(input, "sound/fuzz.wav");
    FL_ASSERT(wave.rate > 0 && (!wave.loopStart || *wave.loopStart < wave.samples.size()));
    Wave speech;
    audio::appendWord(speech, wave, {.pitch = 120, .start = 10, .compression = 20}, 100);
}

Samples waves() {
    return {writeWave({.samples = {0, 900, -900, 4}, .loopStart = 1}),
            writeWave({.rate = 11025, .samples = std::vector<int16_t>(99, 7)})};
}

}  // namespace

std::vector<Target> binaryTargets() {
    return {{"bsp", useMap, maps},       {"wad", useWad, wads}, {"mdl", useModel, models},
            {"spr", useSprite, sprites}, {"pak", usePak, paks}, {"wav", useWave, waves}};
}

}  // namespace fl::fuzz
