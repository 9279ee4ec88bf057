// What the server tells the client after each frame. Plain data, in map units, degrees and seconds.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "goldsrc/abi/state.h"
#include "lambdavr/game/protocol/members.h"
#include "lambdavr/link/saves/static_decal.h"
#include "lambdavr/link/scene/sounds.h"

namespace fl::protocol {

using abi::kLightStyleCount;
using abi::kPlayerIndex;
using saves::StaticDecal;
using scene::Sound;

struct MessageType {
    std::string name;
    int size = 0;  // -1 if it varies.
};

// What changes rarely. A change makes a new one, so comparing pointers detects it. Within one level its
// lists only grow.
struct LevelInfo {
    uint32_t serial = 0;  // Differs for every load, even of the same map.
    std::string mapName;  // "c0a2"
    std::string mapFile;  // What it was read from. For a saved level that may be a kept copy.
    uint32_t mapChecksum = 0;
    Rules rules = Rules::Alone;
    int slots = 1;  // Entities 1 to this are players, or free.

    // Entry 0 of these is empty. Model 1 is the map, "maps/c0a2.bsp"; its brush models "*1"... follow.
    std::vector<std::string> models;
    std::vector<std::string> sounds;  // Under sound/.
    std::vector<std::string> events;
    std::vector<std::string> classes;  // Those that guests have been told of.

    std::vector<std::string> decals;
    std::vector<MessageType> messageTypes;  // Numbered from abi::message::kFirstUser.
    std::vector<abi::EntityState> staticEntities;
    std::vector<StaticDecal> staticDecals;
};

// Each is a letter per tenth of a second: 'a' is dark, 'm' is normal. Empty is normal too.
using LightStyles = std::array<std::string, kLightStyleCount>;

struct Sky {
    std::string name;
    Vec3 lightColour;  // 0 to 255: the light on models that stand under it.
    Vec3 lightDirection;
};

// The game turns the view: at a spawn or teleport, or with a rotating platform.
struct ForcedTurn {
    enum class Kind { Set, Add };

    Kind kind = Kind::Set;
    Vec3 angles;  // Add has only a yaw.
};

struct PlayerState {
    int index = kPlayerIndex;  // Of their entity. Only a guest has another.
    Vec3 origin;               // The centre of the hull.
    Vec3 viewOffset;           // From there to the eyes.
    Vec3 viewAngles;           // The command's, after any forced turn.
    std::optional<ForcedTurn> forcedTurn;
    int viewEntity = kPlayerIndex;  // Another while a camera has the view; it is among the entities.
    int groundEntity = -1;          // -1 in the air, 0 on the world.
    abi::ClientData clientData{};
    Vec3 correction;  // How far a guest was moved in this frame, because it had predicted wrongly.

    bool seesThroughOwnEyes() const { return viewEntity == index; }
};

struct Message {
    int type = 0;  // One of abi::message, or the game's own.
    std::vector<uint8_t> bytes;
    bool reliable = true;  // Otherwise a guest may miss it.
};

struct Event {
    int index = 0;  // Into LevelInfo::events.
    int flags = 0;  // Bits of abi::event.
    float delay = 0;
    abi::EventArguments arguments{};
};

struct ParticleBurst {
    Vec3 origin;
    Vec3 direction;
    int paletteIndex = 0;
    int count = 0;
};

struct Text {
    abi::PrintTarget target = abi::PrintTarget::Console;
    std::string text;
};

// What happened since the previous snapshot, each list in order.
struct Happenings {
    std::vector<Message> messages;
    std::vector<Sound> sounds;
    std::vector<Event> events;
    std::vector<ParticleBurst> particles;
    std::vector<Text> texts;
    std::vector<std::string> commands;  // For the client's console, such as "cd play 3".
};

struct Snapshot {
    double time = 0;  // Starts at 1 on each map.

    // The game runs in whole milliseconds, so it is behind the clock by this much, under 0.001 s.
    float unsimulatedTime = 0;

    std::shared_ptr<const LevelInfo> level;  // Null while no map is loaded.
    LightStyles lightStyles;
    Sky sky;
    PlayerState player;

    // Those that the player might see, by rising index. The player is among them; the world is not.
    std::vector<abi::EntityState> entities;

    std::vector<Member> members;  // By rising slot, the player among them. Empty in a game alone.

    Happenings happenings;
};

}  // namespace fl::protocol
