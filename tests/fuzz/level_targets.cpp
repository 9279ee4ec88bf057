// Entity text and saves, played for a few frames with the built-in game's libraries.
#include <cstring>

#include <zlib.h>

#include "core/console/console.h"
#include "goldsrc/abi/constants.h"
#include "lambdavr/frontend/storage/picture.h"
#include "lambdavr/game/client/client.h"
#include "lambdavr/game/server/server.h"
#include "lambdavr/link/saves/save_file.h"
#include "support/places.h"
#include "targets.h"

namespace fl::fuzz {
namespace {

// A small map with brush models of many kinds.
const Bytes& course() {
    static const Bytes file =
        readFile(test::sourceFolder() / "tests/lambdavr/game/server/maps/course.bsp", SIZE_MAX);
    return file;
}

constexpr std::string_view kEntities = R"({ "classname" "worldspawn" "skyname" "none" "MaxRange" "4096" }
{ "classname" "info_player_start" "origin" "0 0 40" "angle" "90" }
{ "classname" "func_door" "model" "*1" "angle" "-1" "speed" "100" "wait" "1" "targetname" "a" "rendermode" "2" }
{ "classname" "func_plat" "model" "*2" "height" "64" "speed" "50" }
{ "classname" "func_button" "model" "*3" "target" "a" "renderfx" "1" "rendercolor" "1 2 3" }
{ "classname" "func_water" "model" "*4" "skin" "-3" "scale" "2" }
{ "classname" "env_sprite" "model" "sprites/glow.spr" "origin" "9 9 60" "rendermode" "3" "frame" "1" }
{ "classname" "env_model" "model" "models/splinter.mdl" "origin" "20 0 40" "angles" "0 9 0" "sequence" "1" }
{ "classname" "ambient_generic" "message" "hum.wav" "origin" "1 1 40" }
{ "classname" "weapon_pistol" "origin" "0 0 30" "velocity" "0 0 9" "movetype" "6" })";

struct Game {
    goldsrc::FileSystem files{builtInData(), scratchFolder() / "home", "range"};
    goldsrc::ModelCache models{files};
    console::Console console{[](std::string_view) { return std::nullopt; }};
    std::unique_ptr<server::Server> ownServer = server::makeServer(files, models, console);
    server::Server& server = *ownServer;
    std::unique_ptr<client::Client> ownClient = client::makeClient(files, models, console);
    client::Client& client = *ownClient;

    void writeMap(std::string_view name, std::string_view entities) const {
        Bytes map = course();
        const std::array lump{static_cast<int32_t>(map.size()), static_cast<int32_t>(entities.size())};
        std::memcpy(&map[sizeof(int32_t)], lump.data(), sizeof lump);
        map.insert(map.end(), asBytes(entities).begin(), asBytes(entities).end());
        files.write(name, map);
    }

    void play() {
        const protocol::PlayerCommand command{.forwardMove = 200,
                                              .buttons = abi::button::kAttack | abi::button::kUse};
        for (int frame = 0; frame < 3; ++frame) {
            server.runFrame(client.finishCommand(command, 0.1), 0.1);
            client.update(server.snapshot(), {.head = {.position = server.snapshot().player.origin}});
            client.takeSounds();
        }
    }
};

Game& game() {
    return running<Game>();
}

void useEntities(ByteSpan input) {
    goldsrc::parseEntities(asText(input), "maps/fuzz.bsp");
    game().server.unloadMap();
    game().client.update(game().server.snapshot(), {});
    game().models.dropUnused();
    game().writeMap("maps/fuzz.bsp", asText(input));
    game().server.loadMap("fuzz");
    game().play();
}

Samples entities() {
    return samplesOf({kEntities});
}

constexpr size_t kSaveHeaderBytes = 20;

// The input is what a save holds once unpacked: no change to the packed bytes would pass the checksum.
Bytes packSave(ByteSpan body) {
    uLongf size = compressBound(body.size());
    Bytes file(kSaveHeaderBytes + size);
    compress2(reinterpret_cast<Bytef*>(&file[kSaveHeaderBytes]), &size,
              reinterpret_cast<const Bytef*>(body.data()), body.size(), Z_NO_COMPRESSION);
    file.resize(kSaveHeaderBytes + size);
    const std::array fields{saves::kFormatVersion, static_cast<uint32_t>(body.size()),
                            saves::checksumOf(ByteSpan(file).subspan(kSaveHeaderBytes))};
    std::memcpy(file.data(), "LVRSAVE\n", kSaveHeaderBytes - sizeof fields);
    std::memcpy(&file[kSaveHeaderBytes - sizeof fields], fields.data(), sizeof fields);
    return file;
}

void useSave(ByteSpan input) {
    if (!game().files.exists("maps/saved.bsp")) game().writeMap("maps/saved.bsp", kEntities);
    const saves::SavedGame saved = saves::parseSave(packSave(input), "fuzz.sav");
    saves::pictureIn(saved.sections);
    game().client.recall(game().server.load(saved));
    game().play();
}

Samples savedGames() {
    game().writeMap("maps/saved.bsp", kEntities);
    game().server.loadMap("saved");
    game().play();
    saves::Sections sections;
    game().client.remember(sections);
    const Bytes file = saves::writeSave(game().server.save(sections));

    uLongf size = 1 << 20;
    Bytes body(size);
    uncompress(reinterpret_cast<Bytef*>(body.data()), &size,
               reinterpret_cast<const Bytef*>(&file[kSaveHeaderBytes]), file.size() - kSaveHeaderBytes);
    body.resize(size);
    return {body};
}

}  // namespace

std::vector<Target> levelTargets() {
    return {{"entities", useEntities, entities}, {"save", useSave, savedGames}};
}

}  // namespace fl::fuzz
