// The parts of the server, wired together. Each may use only those above it. The library can see them all.
#pragma once

#include <set>

#include "lambdavr/game/libraries/game_library.h"
#include "lambdavr/game/server/engine/party.h"
#include "lambdavr/game/server/physics/physics.h"
#include "lambdavr/game/server/players/players.h"
#include "lambdavr/game/server/state/console_link.h"
#include "lambdavr/game/server/state/request.h"
#include "lambdavr/game/server/state/visibility.h"
#include "lambdavr/link/saves/saved_game.h"

namespace fl::server::inline FL_WIDTH {

struct Engine : libraries::Shared {
    Engine(const goldsrc::FileSystem& fileSystem, goldsrc::ModelCache& modelCache, console::Console& host)
        : files(fileSystem), models(modelCache), game(host.cvars()), console(host) {}

    const goldsrc::FileSystem& files;
    goldsrc::ModelCache& models;

    abi::EngineFunctions functions{};
    Game game;
    libraries::GameLibrary library{files.serverLibrary(), files};
    ConsoleLink console;

    Entities entities{game, library};
    Resources resources{game, models};
    Outbox outbox{entities, resources};
    Visibility visibility{entities};

    Shapes shapes{game, resources};
    Collision collision{game, entities, shapes};
    Contacts contacts{game, entities, shapes, collision};

    Liquids liquids{collision, outbox};
    MonsterMovement monsters{game, collision, contacts};
    FreeBodies freeBodies{game, collision, contacts, liquids, monsters};
    Pushers pushers{game, entities, collision, contacts};
    Physics physics{game, entities, contacts, liquids, freeBodies, pushers};

    PlayerMovement playerMovement{game, entities, resources, shapes, collision, contacts};
    History history{game, entities};
    Attacks attacks{game, entities, contacts, history};
    Players players{{game, entities, collision, contacts, playerMovement, attacks}};

    protocol::Hosting hosting;  // For the levels that begin from now on.
    Party party;

    std::vector<saves::SavedLevel> visited;  // The other maps of this unit, as the player left them.
    protocol::Snapshot snapshot;             // For the player in slot 1.
    double unsimulatedMs = 0;
    bool activated = false;          // The library has been told that the level has started.
    bool libraryIsWaiting = false;   // It has asked for console commands to run, and is still on the stack.
    std::optional<size_t> capsSlot;  // See caps_slot.h.
    std::vector<protocol::Traits> replicaTraits;  // By entity: what its host has said of it.
    std::optional<Request> request;
    std::set<std::string> unfilledSlotsReached;
    char serverInfo[abi::kInfoBytes] = "";

    // The library reads these through the pointer that it is given, before it calls again.
    abi::MoveTrace lastMoveTrace{};
    abi::ClipHull lastHull{};

    Player& player() const { return players.acting(); }

    void ask(Request wish) {
        if (wish.map.empty()) wish.map = resources.info().mapName;
        if (!request) request = std::move(wish);
    }
};

}  // namespace fl::server::inline FL_WIDTH
