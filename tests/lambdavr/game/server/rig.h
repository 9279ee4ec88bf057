// A server on a game in the test's own folder, with those in maps/ among its maps.
#pragma once

#include <functional>

#include <gtest/gtest.h>

#include "core/base/text.h"
#include "core/console/console.h"
#include "goldsrc/formats/model_cache.h"
#include "lambdavr/game/server/server.h"
#include "puppet.h"

namespace fl::test {

class Rig : public testing::Test {
protected:
    // `data` holds valve/, or is empty for a game with no content.
    void start(const Path& library, const Path& data);

    // Stops early, and returns true, once `done` holds.
    bool play(double seconds, const protocol::PlayerCommand& command = {},
              const std::function<bool()>& done = {});

    const protocol::PlayerState& player() const { return server->snapshot().player; }

    // For the game to find, if it is written before `start`.
    void addFile(std::string_view name, ByteSpan contents) const;

    // A copy of one of the maps in maps/, with the first `from` in its entity text changed to `to`.
    void addEditedMap(std::string_view name, std::string_view original, std::string_view from,
                      std::string_view to) const;
    void addCourseWith(std::string_view name, std::string_view entities) const;

    // The hall of movers.bsp, with these entities in place of its own. They may use its brushes.
    void addHallWith(std::string_view name, std::string_view entities) const;

    double hertz = 90;
    Path home;
    std::optional<goldsrc::FileSystem> files;
    std::optional<goldsrc::ModelCache> models;
    std::optional<console::Console> console;
    std::unique_ptr<server::Server> server;

    void SetUp() override;
};

// The puppet library on course.bsp. None of the map's brush entities exist until a test makes them.
class PuppetRig : public Rig {
protected:
    void SetUp() override;

    abi::Edict& makeBox(abi::MoveType moveType, abi::Solid solid, Vec3 origin, const Box& bounds) const;

    // A standing monster of human size, with its origin at its feet.
    abi::Edict& makeMonster(Vec3 origin) const;

    // With the brushes of the entity that has this "label" in the map.
    abi::Edict& makeBrush(std::string_view name, abi::Solid solid = abi::Solid::Bsp) const;

    Puppet* puppet = nullptr;
    const abi::EngineFunctions* engine = nullptr;
};

}  // namespace fl::test
