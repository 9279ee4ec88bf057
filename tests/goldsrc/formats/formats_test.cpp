// The readers, on our own files, on other people's, and on damaged ones.
#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "goldsrc/formats/bsp_file.h"
#include "goldsrc/formats/model_cache.h"
#include "goldsrc/formats/studio_file.h"
#include "goldsrc/formats/studio_writer.h"
#include "goldsrc/world/skeleton.h"
#include "goldsrc/world/surfaces.h"
#include "goldsrc/world/visibility.h"
#include "support/places.h"

namespace fl::goldsrc {
namespace {

Bytes roomsFile() {
    return readFile(test::sourceFolder() / "tests/goldsrc/world/rooms.bsp", kMaxFileBytes);
}

template <typename T>
void poke(Bytes& file, int64_t offset, T value) {
    std::memcpy(file.data() + offset, static_cast<const void*>(&value), sizeof value);
}

template <typename Parse>
std::string refusalOf(const Parse& parse) {
    try {
        parse();
        return "accepted";
    } catch (const Error& error) {
        return error.what();
    }
}

#define EXPECT_REFUSAL(call, words) EXPECT_PRED_FORMAT2(testing::IsSubstring, words, refusalOf([&] { call; }))

Bytes noCompanion(const std::string& name) {
    fail("{} is missing", name);
}

Bytes wavingModelFile() {
    StudioModel model = boxModel({{-1, -2, -3}, {1, 2, 3}}, chequeredImage());
    model.bones.push_back({.name = "arm", .parent = 0, .controllers = {-1, -1, -1, -1, -1, 0}});
    model.controllers = {{.input = 1, .turns = true, .start = -30, .end = 30}};
    model.attachments = {{1, {1, 2, 3}}};
    model.sequences.push_back({.name = "wave", .frameCount = 300, .events = {{3, 5004, "hello.wav"}}});
    return writeStudioModel(model, [](const KeyframeId& id) {
        return Keyframe{id.sequence == 1 && id.bone == 1 ? static_cast<float>(std::min(id.frame, 280)) / 2
                                                         : 0};
    });
}

Sprite twoFrameSprite() {
    return {SpriteFacing::Oriented,
            SpriteBlend::IndexAlpha,
            {16, 16},
            {{{-8, 8}, chequeredImage()}, {{0, 1}, {2, 1, {9, 200}}}}};
}

// These do all that the engine does with a file, so that the sanitizers see what a reader let through.
void use(const Bsp& bsp) {
    world::LeafSet visible(bsp);
    for (const Leaf& leaf : bsp.leaves) {
        visible.addVisibleAround(leaf.bounds.centre());
        visible.touches(leaf.bounds);
        world::lightAt(bsp, leaf.bounds.centre(), {});
        for (const int face : bsp.facesOf(leaf)) ASSERT_LT(face, bsp.faces.size());
    }
    for (int submodel = 0; submodel < std::ssize(bsp.submodels); ++submodel) {
        const Box bounds = bsp.submodels[submodel].bounds;
        world::traceTexture({bsp, submodel}, bounds.centre(), bounds.min);
        for (int hull = 0; hull < kHullCount; ++hull) {
            world::traceBrush({bsp, submodel}, boxOf(static_cast<world::Hull>(hull)), bounds.centre(),
                              bounds.max);
        }
    }
}

void use(const StudioModel& model) {
    world::Bones bones;
    for (int sequence = 0; sequence < std::ssize(model.sequences); ++sequence) {
        for (const float frame : {0.0f, 100.0f, 255.9f}) {
            world::poseBones(model, {sequence, world::frameOf(model.sequences[sequence], frame)}, {}, bones);
            world::traceHitboxes(model, bones, {}, Vec3(-50), Vec3(50));
        }
    }
    for (const BodyPart& part : model.bodyParts) {
        for (const StudioMesh& mesh : part.variants[part.variantFor(-1)].meshes) {
            ASSERT_LT(model.textureOf(mesh, 1), model.textures.size());
            for (const uint32_t index : mesh.indices)
                ASSERT_LT(mesh.vertices.at(index).bone, model.bones.size());
        }
    }
}

// Each damaged copy is either refused or safe to use.
template <typename Use>
void damageRepeatedly(const Bytes& original, const Use& parseAndUse) {
    std::mt19937 random(1);
    constexpr int kCopies = 1500;
    constexpr uint32_t kValues[] = {0, 1, 0xffffffff, 0x7fffffff, 0x80000000, 0x7fc00000, 0x10001, 0x7fff};
    int refused = 0;
    for (int i = 0; i < kCopies; ++i) {
        Bytes file = original;
        for (int wound = 0; wound < 3; ++wound) {
            const size_t reach = random() % 2 == 0 ? std::min<size_t>(file.size(), 600) : file.size();
            poke(file, random() % (reach / 2 - 1) * 2,
                 random() % 3 == 0 ? uint32_t(random() % 300) : kValues[random() % 8]);
        }
        if (i % 10 == 0) file.resize(random() % file.size());
        refused += refusalOf([&] { parseAndUse(file); }) != "accepted";
    }
    EXPECT_GT(refused, kCopies / 20);
    EXPECT_LT(refused, kCopies);
}

TEST(Bsp, ReadsWhatTheCompilerWrote) {
    const Bsp bsp = parseBsp(roomsFile(), "rooms.bsp");
    EXPECT_EQ(bsp.entities.size(), 5);
    ASSERT_EQ(bsp.submodels.size(), 2);
    EXPECT_EQ(bsp.submodels[1].faceCount, 6);
    for (const Face& face : bsp.faces) {
        const MapTexture& texture = bsp.textureOf(face);
        EXPECT_EQ(texture.kind == TextureKind::Water, texture.name == "!water");
        for (const Vec3& corner : bsp.cornersOf(face)) EXPECT_NEAR(face.plane.heightOf(corner), 0, 1e-3);
    }
}

TEST(Bsp, ReadsBlueShiftsSwappedLumps) {
    Bytes file = roomsFile();
    std::swap_ranges(file.begin() + 4, file.begin() + 12, file.begin() + 12);
    const Bsp bsp = parseBsp(file, "ba_rooms.bsp");
    EXPECT_EQ(bsp.entityText, parseBsp(roomsFile(), "rooms.bsp").entityText);
    EXPECT_EQ(world::contentsAt({bsp}, {-200, -200, 10}), Contents::Water);
}

TEST(Bsp, ATextureThatTheCompilerLackedGetsAStandIn) {
    Bytes file = roomsFile();
    poke(file, BspFile(file, "").offsetOf(Lump::Textures) + 4, -1);
    EXPECT_EQ(parseBsp(file, "rooms.bsp").textures[0].image.indices, chequeredImage().indices);
}

TEST(Bsp, ANegativeFaceInALeafIsHarmless) {
    Bytes file = roomsFile();
    poke(file, BspFile(file, "").offsetOf(Lump::LeafFaces), int16_t{-1});
    EXPECT_EQ(parseBsp(file, "rooms.bsp").leafFaces[0], 0);
}

TEST(Bsp, AnyNameThatStartsWithSkyIsSky) {
    Bytes file = roomsFile();
    const auto textures = static_cast<int64_t>(BspFile(file, "").offsetOf(Lump::Textures));
    poke(file, textures + loadUnaligned<int32_t>(&file[textures + 4]), std::array<char, 16>{"SKY_blue"});
    EXPECT_EQ(parseBsp(file, "rooms.bsp").textures[0].kind, TextureKind::Sky);
}

TEST(Bsp, WadPathsBecomeFileNames) {
    Bsp bsp;
    bsp.entities = {
        {{{"wad", R"(\sierra\Half-Life\valve\HalfLife.WAD;c:decals.wad;;/home/x/liquids; halflife.wad;)"}}}};
    EXPECT_EQ(wadNames(bsp), (std::vector<std::string>{"halflife.wad", "decals.wad", "liquids.wad"}));
}

TEST(Bsp, TreesThatWouldHangAWalkAreRefused) {
    const auto withClipNodes = [](int count, const auto& childrenOf) {
        Bytes file = roomsFile();
        const IVec2 lump(file.size(), count * 8);
        poke(file, 4 + 8 * static_cast<int>(Lump::ClipNodes), lump);
        file.resize(lump.x + lump.y);
        for (int i = 0; i < count; ++i) poke(file, lump.x + 8 * i + 4, glm::vec<2, int16_t>(childrenOf(i)));
        parseBsp(file, "rooms.bsp");
    };
    EXPECT_REFUSAL(withClipNodes(1024, [](int i) { return IVec2(i - 1, -2); }), "accepted");
    EXPECT_REFUSAL(withClipNodes(1025, [](int i) { return IVec2(i - 1, -2); }), "over the limit of 1024");
    EXPECT_REFUSAL(withClipNodes(3, [](int i) { return IVec2((i + 1) % 3, -2); }), "circular");
    EXPECT_REFUSAL(withClipNodes(40, [](int i) { return IVec2(i - 1); }), "branches");
}

TEST(Wad, GivesBackItsTexturesAndSurvivesADamagedOne) {
    Bytes file = writeWad({{"Bad", chequeredImage()}, {"{Good", chequeredImage()}});
    poke(file, 12 + 16, 1 << 20);
    const Wad wad(file, "a.wad");
    EXPECT_EQ(wad.names(), (std::vector<std::string>{"bad", "{good"}));
    EXPECT_REFUSAL(wad.find("bad"), "a.wad has 1048576 texels along a picture, over the limit of 4096");
    EXPECT_EQ(wad.find("{GOOD")->indices, chequeredImage().indices);
    EXPECT_EQ(wad.find("{good")->palette, chequeredImage().palette);
    EXPECT_FALSE(wad.find("other"));
}

TEST(IndexedImage, DecodesEachKindOfTransparency) {
    IndexedImage image{2, 1, {7, 255}};
    image.palette[7] = {1, 2, 3};
    image.palette[255] = {0, 0, 250};
    using Pixels = std::vector<Rgba8>;
    EXPECT_EQ(image.decode(Transparency::Opaque).pixels, (Pixels{{1, 2, 3, 255}, {0, 0, 250, 255}}));
    EXPECT_EQ(image.decode(Transparency::Masked).pixels, (Pixels{{1, 2, 3, 255}, {}}));
    EXPECT_EQ(image.decode(Transparency::IndexIsAlpha).pixels, (Pixels{{0, 0, 250, 7}, {0, 0, 250, 255}}));
}

TEST(Sprite, ComesBackAsWritten) {
    const Sprite sprite = parseSprite(writeSprite(twoFrameSprite()), "a.spr");
    EXPECT_EQ(sprite.facing, SpriteFacing::Oriented);
    EXPECT_EQ(sprite.transparency(), Transparency::IndexIsAlpha);
    ASSERT_EQ(sprite.frames.size(), 2);
    EXPECT_EQ(sprite.frames[1].topLeft, IVec2(0, 1));
    EXPECT_EQ(sprite.frames[1].image.indices, (std::vector<uint8_t>{9, 200}));
}

TEST(Studio, ComesBackAsWritten) {
    const StudioModel model = parseStudioModel(wavingModelFile(), "a.mdl", noCompanion);
    EXPECT_EQ(model.bones[1].name, "arm");
    EXPECT_TRUE(model.controllers[0].turns);
    EXPECT_EQ(model.sequences[1].events[0].options, "hello.wav");
    EXPECT_EQ(model.bodyParts[0].variants[0].meshes[0].vertices.size(), 24);
    for (int frame = 0; frame < 300; ++frame) {
        const KeyPair keys = model.keysAt(model.sequences[1], 0, 1, frame)[0];
        EXPECT_EQ(keys.current * model.bones[1].scale[0], std::min(frame, 280) / 2.0);
        EXPECT_EQ(keys.next * model.bones[1].scale[0], std::min(frame + 1, 280) / 2.0);
    }
}

TEST(Studio, WhatGameLibrariesIndexPastTheEndOfATableIsZeros) {
    const Bytes image = parseStudioModel(wavingModelFile(), "a.mdl", noCompanion).files[0];
    const FileView file(image, "a.mdl");
    const mdl::Header header = mdl::readHeader(file);
    const auto sequences = file.records<mdl::Sequence>(header.sequences.offset, 64, 64, "sequences");
    EXPECT_EQ(sequences[1].name.text(), "wave");
    EXPECT_EQ(mdl::readTable<mdl::Event>(file, sequences[1].events, 1, "events")[0].event, 5004);
    for (const mdl::Sequence& spare : std::span(sequences).subspan(2)) EXPECT_EQ(spare.entryNode, 0);
    const ByteSpan before = ByteSpan(image).first(header.sequences.offset).last(sizeof(mdl::Sequence));
    EXPECT_EQ(std::ranges::count(before, std::byte{0}), before.size());
    const auto parts = file.records<mdl::BodyPart>(header.bodyParts.offset, 2, 2, "body parts");
    EXPECT_EQ(parts[0].variantCount, 1);
    EXPECT_EQ(parts[1].variantCount, 0);
}

TEST(Studio, TransitionsThatALibraryWouldReadFromBeforeTheFileAreRefused) {
    Bytes file = wavingModelFile();
    poke(file, offsetof(mdl::Header, transitions), mdl::Table{8, 0});
    EXPECT_REFUSAL(parseStudioModel(file, "a.mdl", noCompanion), "transitions");
}

TEST(OtherFiles, AreRefusedByName) {
    const Bytes zeros(1000);
    EXPECT_REFUSAL(parseBsp(zeros, "a.bsp"), "a.bsp is not a Half-Life map");
    EXPECT_REFUSAL(Wad(zeros, "a.wad"), "a.wad is not a Half-Life texture archive");
    EXPECT_REFUSAL(parseSprite(zeros, "a.spr"), "a.spr is not a Half-Life sprite");
    EXPECT_REFUSAL(parseStudioModel(zeros, "a.mdl", noCompanion), "a.mdl is not a Half-Life model");
    EXPECT_REFUSAL(parseBsp({}, "a.bsp"), "a.bsp is cut short");
}

TEST(DamagedFiles, Maps) {
    damageRepeatedly(roomsFile(), [](const Bytes& file) { use(parseBsp(file, "a.bsp")); });
}

TEST(DamagedFiles, Models) {
    damageRepeatedly(wavingModelFile(),
                     [](const Bytes& file) { use(parseStudioModel(file, "a.mdl", noCompanion)); });
}

TEST(DamagedFiles, Pictures) {
    damageRepeatedly(writeSprite(twoFrameSprite()), [](const Bytes& file) {
        for (const SpriteFrame& frame : parseSprite(file, "a.spr").frames)
            frame.image.decode(Transparency::Masked);
    });
    damageRepeatedly(writeWad({{"a", chequeredImage()}}), [](const Bytes& file) {
        const Wad wad(file, "a.wad");
        for (const std::string& name : wad.names()) wad.find(name)->decode(Transparency::Opaque);
    });
}

// The compiler packs lightmaps end to end, so a size that we got wrong shows as a gap or an overlap.
void expectLightmapsToTile(const Bsp& bsp) {
    std::vector<std::pair<int, int>> ranges;
    for (const Face& face : bsp.faces) {
        const int bytes = face.styleCount * face.lightmapSize.x * face.lightmapSize.y * 3;
        if (bytes > 0) ranges.emplace_back(face.lightOffset, face.lightOffset + bytes);
    }
    std::sort(ranges.begin(), ranges.end());
    int wrong = 0;
    for (size_t i = 1; i < ranges.size(); ++i) {
        const int gap = ranges[i].first - ranges[i - 1].second;
        wrong += gap < 0 || gap >= 12;  // ericw-tools rounds up to four samples.
    }
    EXPECT_EQ(wrong, 0) << "of " << ranges.size();
}

TEST(RealFiles, EveryMapLoads) {
    FL_SKIP_WITHOUT_TEST_DATA();
    const FileSystem files(test::goldsrcContentFolder(), test::outputFolder(), "valve");
    ModelCache cache(files);
    const auto names = files.list("maps", ".bsp");
    EXPECT_EQ(names.size(), 36);
    int cycles = 0;
    for (const std::string& name : names) {
        SCOPED_TRACE(name);
        const Bsp& bsp = *cache.loadMap(name)[0]->bsp;
        use(bsp);
        expectLightmapsToTile(bsp);
        for (const MapTexture& texture : bsp.textures) cycles += texture.frames.size() > 1;
    }
    EXPECT_GT(cycles, 0);
    EXPECT_EQ(cache.loadMap("maps/c0a2.bsp")[0]->bsp->faces.size(), 8518);
}

// Of the triangles, the share that is clockwise from where their normals point.
double clockwiseShare(const StudioModel& model) {
    world::Bones bones;
    world::poseBones(model, {}, {}, bones);
    double clockwise = 0;
    double all = 0;
    for (const StudioMesh& mesh : model.bodyParts[0].variants[0].meshes) {
        const auto at = [&](size_t i) {
            return bones[mesh.vertices[mesh.indices[i]].bone] * mesh.vertices[mesh.indices[i]].position;
        };
        for (size_t i = 0; i < mesh.indices.size(); i += 3, ++all) {
            const StudioVertex& first = mesh.vertices[mesh.indices[i]];
            clockwise += glm::dot(glm::cross(at(i + 2) - at(i), at(i + 1) - at(i)),
                                  bones[first.normalBone].orientation * first.normal) > 0;
        }
    }
    return clockwise / all;
}

TEST(RealFiles, EveryModelSpriteAndWadLoads) {
    FL_SKIP_WITHOUT_TEST_DATA();
    const FileSystem files(test::goldsrcContentFolder(), test::outputFolder(), "valve");
    ModelCache cache(files);
    for (const char* folder : {"models", "models/assimp"}) {
        for (const std::string& name : files.list(folder, ".mdl")) {
            if (name.ends_with("/mant.mdl") || name.ends_with("/man01.mdl")) continue;
            const ModelPtr model = cache.load(name);
            EXPECT_FALSE(model->standIn) << name;
            use(*model->studio);
        }
    }
    const StudioModel& split = *cache.load("models/assimp/man.mdl")->studio;
    EXPECT_GT(split.textures.size(), 1);
    const StudioModel& grouped =
        *cache.load("models/assimp/duplicate_sequence_groups/duplicate_sequence_groups.mdl")->studio;
    EXPECT_GT(grouped.files.size(), 1);
    use(grouped);
    EXPECT_TRUE(cache.load("models/assimp/chrome_sphere.mdl")->studio->textures[0].chrome);
    EXPECT_GT(clockwiseShare(*cache.load("models/mannequin.mdl")->studio), 0.95);
    EXPECT_EQ(clockwiseShare(parseStudioModel(wavingModelFile(), "a.mdl", noCompanion)), 1);
    EXPECT_FALSE(cache.load("sprites/digits.spr")->standIn);

    int textures = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator(test::testDataFolder() / "goldsrc/nzp-wads")) {
        if (entry.path().extension() != ".wad") continue;
        const Wad wad(readFile(entry.path(), kMaxFileBytes), entry.path());
        for (const std::string& name : wad.names()) textures += wad.find(name).has_value();
    }
    EXPECT_EQ(textures, 28 + 14 + 9);
}

TEST(RealFiles, AModelWithoutItsCompanionsStillWorks) {
    FL_SKIP_WITHOUT_TEST_DATA();
    const Path path = test::goldsrcContentFolder() / "valve/models/assimp/man.mdl";
    const StudioModel model = parseStudioModel(readFile(path, kMaxFileBytes), "man.mdl", noCompanion);
    use(model);
    EXPECT_EQ(model.textures[0].image.indices, chequeredImage().indices);
}

}  // namespace
}  // namespace fl::goldsrc
