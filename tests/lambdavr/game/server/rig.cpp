#include "rig.h"

#include <cmath>
#include <cstring>

#include <dlfcn.h>

#include "core/base/error.h"
#include "support/places.h"

namespace fl::test {

void Rig::SetUp() {
    home = outputFolder();
}

void Rig::addFile(std::string_view name, ByteSpan contents) const {
    writeFile(home / "valve" / name, contents);
}

void Rig::addEditedMap(std::string_view name, std::string_view original, std::string_view from,
                       std::string_view to) const {
    Bytes file = files->read(fl::format("maps/{}.bsp", original));
    std::string text = goldsrc::parseBsp(file, original).entityText;
    text.replace(text.find(from), from.size(), to);

    const uint32_t entityLump[] = {static_cast<uint32_t>(file.size()), static_cast<uint32_t>(text.size())};
    std::memcpy(&file[sizeof(uint32_t)], entityLump, sizeof entityLump);  // It follows the version.
    file.insert(file.end(), asBytes(text).begin(), asBytes(text).end());
    addFile(fl::format("maps/{}.bsp", name), file);
}

void Rig::addCourseWith(std::string_view name, std::string_view entities) const {
    addEditedMap(name, "course", "}", fl::format("}}\n{}", entities));
}

void Rig::addHallWith(std::string_view name, std::string_view entities) const {
    const std::string text = goldsrc::parseBsp(files->read("maps/movers.bsp"), "movers").entityText;
    addEditedMap(name, "movers", text.substr(text.find('}')), fl::format("}}\n{}", entities));
}

void Rig::start(const Path& library, const Path& data) {
    constexpr std::string_view kLiblist = "gamedll_linux \"dlls/hl.so\"\n";
    if (data.empty()) addFile("liblist.gam", asBytes(kLiblist));
    for (const char* map : {"maps/course.bsp", "maps/line_east.bsp", "maps/line_west.bsp", "maps/movers.bsp"})
        addFile(map, readFile(sourceFolder() / "tests/lambdavr/game/server" / map, goldsrc::kMaxFileBytes));
    const Path link = home / "valve" / goldsrc::parseGameInfo("valve", kLiblist).serverLibrary;
    create_directories(link.parent_path());
    create_symlink(library, link);

    files.emplace(data.empty() ? home : data, home, "valve");
    models.emplace(*files);
    console.emplace([this](std::string_view name) -> std::optional<std::string> {
        const std::optional<Bytes> file = files->readIfPresent(name);
        return file ? std::optional(std::string(asText(*file))) : std::nullopt;
    });
    server = server::makeServer(*files, *models, *console);
}

bool Rig::play(double seconds, const protocol::PlayerCommand& command, const std::function<bool()>& done) {
    for (long frame = std::lround(seconds * hertz); frame > 0; --frame) {
        server->runFrame(command, 1 / hertz);
        if (done && done()) return true;
    }
    return false;
}

void PuppetRig::SetUp() {
    Rig::SetUp();
    addFile("skill.cfg", asBytes("sv_maxspeed 270"));
    start(PUPPET_LIBRARY, {});

    void* library = dlopen(PUPPET_LIBRARY, RTLD_NOW | RTLD_NOLOAD);
    ASSERT_TRUE(library);
    puppet = static_cast<Puppet*>(dlsym(library, "puppet"));
    dlclose(library);
    engine = puppet->engine;
    server->loadMap("course");
}

abi::Edict& PuppetRig::makeBox(abi::MoveType moveType, abi::Solid solid, Vec3 origin,
                               const Box& bounds) const {
    abi::Edict& entity = *engine->createNamedEntity(engine->allocateString("info_player_start"));
    entity.vars.moveType = moveType;
    entity.vars.solid = solid;
    entity.vars.origin = origin;
    engine->setSize(&entity, bounds.min, bounds.max);
    return entity;
}

abi::Edict& PuppetRig::makeMonster(Vec3 origin) const {
    abi::Edict& monster = makeBox(abi::MoveType::Step, abi::Solid::SlideBox, origin + Vec3(0, 0, 1),
                                  {{-16, -16, 0}, {16, 16, 72}});
    monster.vars.flags = abi::flag::kMonster;
    monster.vars.health = monster.vars.friction = 1;
    EXPECT_EQ(engine->dropToFloor(&monster), 1);
    return monster;
}

abi::Edict& PuppetRig::makeBrush(std::string_view name, abi::Solid solid) const {
    for (const goldsrc::MapEntity& source : server->map()->entities) {
        if (source.value("label") != name) continue;
        const console::Command origin =
            console::parseCommands(fl::format("origin {}", source.value("origin")))[0];
        const auto along = [&](size_t axis) { return console::parseNumber(origin[axis + 1]); };
        abi::Edict& brush = makeBox(abi::MoveType::Push, solid, {along(0), along(1), along(2)}, {});
        engine->setModel(&brush, std::string(source.value("model")).c_str());
        return brush;
    }
    fail("course.map has no {}", name);
}

}  // namespace fl::test
