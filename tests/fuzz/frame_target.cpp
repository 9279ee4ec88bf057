// What the front end receives from the game process, through into drawing and mixing.
#include "goldsrc/formats/studio_writer.h"
#include "lambdavr/frontend/mixer/playback.h"
#include "lambdavr/frontend/render/props/camera.h"
#include "lambdavr/link/messages/encoding.h"
#include "lambdavr/link/messages/fields.h"
#include "lambdavr/link/messages/frame_decoder.h"
#include "support/places.h"
#include "targets.h"

namespace fl::fuzz {
namespace {

enum Id : uintptr_t { kWorld = 1, kBrush, kStudio, kSprite, kOwnStudio, kOwnSprite };

const goldsrc::Model* idOf(Id id) {
    return std::bit_cast<const goldsrc::Model*>(id);
}

link::AssetList assetList(bool known) {
    using enum link::ModelSource::Kind;
    const goldsrc::IndexedImage image{.width = 2, .height = 2, .indices = {0, 1, 2, 255}};
    link::AssetList list{
        {{idOf(kWorld), Map, "maps/course.bsp"},
         {idOf(kBrush), Map, "maps/course.bsp", 1},
         {idOf(kStudio), File, "models/robot_arm.mdl"},
         {idOf(kSprite), File, "sprites/glow.spr"},
         {idOf(kOwnSprite), Sprite, "", 0, serial::encode(goldsrc::Sprite{.frames = {{{}, image}}})},
         {idOf(kOwnStudio), Studio, "", 0,
          goldsrc::writeStudioModel(goldsrc::boxModel({Vec3(-4), Vec3(4)}, image))}}};
    for (link::ModelSource& source : std::span(list.models).first(known ? 4 : 0)) source = {source.id};
    return list;
}

// One of each thing, in view.
scene::Scene sampleScene() {
    const Vec3 ahead(60, 0, 40);
    const scene::Picture picture{idOf(kOwnSprite), 0};
    const scene::Quad quad{picture, {{{ahead}, {ahead + Vec3(0, 9, 0)}, {ahead + Vec3(0, 9, 9)}, {ahead}}}};
    const Box bounds = Box{ahead, ahead}.grownBy(20);
    return {
        .brushes = {{idOf(kBrush)}},
        .studioModels = {{.model = idOf(kStudio), .bounds = bounds, .shell = picture},
                         {.model = idOf(kOwnStudio), .bounds = bounds, .holder = scene::Holder::LeftHand}},
        .bones = std::vector(8, scene::matrixOf({.position = ahead})),
        .sprites = {{idOf(kSprite), ahead}},
        .effects = {quad},
        .held = {{{quad}, {}}},
        .lights = {{ahead, 100, Vec3(1)}},
        .fog = {.end = 900},
        .fade = {picture, Vec3(1), 0.2f},
        .clearDegrees = 60,
        .hud = {{quad}, {640, 480}, 40, 40}};
}

// As FrameEncoder writes it, but with ids that are the same in every run.
Bytes frameWith(const std::optional<link::AssetList>& assets) {
    audio::Soundscape sound{.listener = {.weapon = Vec3(1), .room = 5},
                            .music = {"media/none.mp3"},
                            .musicChanged = true,
                            .level = {{false, {"hum.wav"}}}};
    for (const char* name : {"hum.wav", "shot.wav", "!#../beep(p120) ../bell(t20)"})
        sound.voices.push_back(
            {sound.voices.size() + 1, {.name = name, .origin = Vec3(50), .attenuation = 1}});
    const link::GameFrame frame{.sound = sound,
                                .rig = {Vec3(0, 0, -24)},
                                .grips = {Pose{}},
                                .pulses = {{input::Left, 1, 1}},
                                .requests = {{link::Request::Kind::OpenMenu, "home"}},
                                .report = link::Report{.entities = {{}}}};
    serial::Writer writer;
    writer(frame, true, true, assets.has_value(), true);
    if (assets) writer(*assets);
    writer(scene::DecalPieces{{{idOf(kOwnSprite), 0}, 0, 1}, {{idOf(kSprite), 0}, 1, 2}}, sampleScene());
    return std::move(writer).take();
}

goldsrc::FileSystem mountRange() {
    writeFile(scratchFolder() / "frames/range/maps/course.bsp",
              readFile(test::sourceFolder() / "tests/lambdavr/game/server/maps/course.bsp", SIZE_MAX));
    return {builtInData(), scratchFolder() / "frames", "range"};
}

// It has the samples' assets at the start of each input, so that a finding repeats.
struct FrontEnd {
    goldsrc::FileSystem files = mountRange();
    link::FrameDecoder decoder{files};
    std::shared_ptr<const scene::Assets> usualAssets;
    console::Cvars cvars;
    audio::Playback playback{files, cvars, audio::Output::Loopback};
    test::Camera camera{{.eyeSize = {16, 16}, .samples = VK_SAMPLE_COUNT_1_BIT, .anisotropy = 1}};

    void take(ByteSpan bytes) {
        if (!usualAssets || usualAssets != decoder.assets().assets())
            usualAssets = decoder.decode(frameWith(assetList(false))).scene->assets;
        link::GameFrame frame = decoder.decode(bytes);
        if (frame.scene) draw(frame);
        if (!frame.sound) return;
        playback.stop();
        playback.update(*std::move(frame.sound));
        std::array<Vec2, 128> samples;
        playback.render(samples);
    }

    void draw(const link::GameFrame& frame) {
        test::Eyes eyes = test::frameEyes({});
        const scene::Scope& scope = frame.scene->scope;
        for (render::Eye& eye : eyes)
            eye.pose = scope.magnification > 1 ? scope.eye : frame.rig.toMap({.position = {0, 1.6f, 0}});
        const Pose motion = frame.grips[0].value_or(Pose{}).inverse();
        camera.shoot(*frame.scene, eyes, {.hands = {motion, motion}});
    }
};

void useFrame(ByteSpan input) {
    static FrontEnd& frontEnd = *new FrontEnd;  // The drivers have gone before a static's destructor runs.
    frontEnd.take(input);
}

void useReady(ByteSpan input) {
    console::Cvars cvars;
    for (const link::Variable& variable : link::decodeReady(input).variables)
        cvars.define(variable.name, variable.text);
}

}  // namespace

std::vector<Target> messageTargets() {
    return {
        {"frame", useFrame,
         [] { return Samples{frameWith({}), frameWith(assetList(true)), frameWith(assetList(false))}; }},
        {"ready", useReady, [] { return Samples{link::encode(link::Ready{{{"volume", "0.8", true}}})}; }}};
}

}  // namespace fl::fuzz
