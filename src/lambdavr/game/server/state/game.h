// What every part of the server shares: the library's functions, its globals, the settings and the clock.
#pragma once

#include <cmath>
#include <functional>
#include <set>
#include <string>

#include "goldsrc/abi/game_functions.h"
#include "lambdavr/game/server/state/random.h"
#include "lambdavr/game/server/state/server_cvars.h"
#include "lambdavr/game/server/state/string_pool.h"

namespace fl::server::inline FL_WIDTH {

using abi::Edict;
using abi::EntityVars;
using abi::MoveType;
using abi::Solid;
namespace flag = abi::flag;

inline bool hasAny(const EntityVars& vars, int flags) {
    return (vars.flags & flags) != 0;
}

inline bool isZero(Vec3 vector) {
    return vector == Vec3(0);
}

// A map can give any number to any key. This is the nearest that is safe to calculate with; NaN becomes 0.
inline float tamed(float value) {
    constexpr float kMost = 1e6f;
    return std::isnan(value) ? 0 : glm::clamp(value, -kMost, kMost);
}

inline Vec3 tamed(const Vec3& vector) {
    return {tamed(vector.x), tamed(vector.y), tamed(vector.z)};
}

inline bool isLive(const Edict* entity) {
    return entity && !entity->free;
}

struct Game {
    explicit Game(console::Cvars& variables) : cvars(variables) { globals.stringBase = strings.at(0); }

    abi::GameFunctions call{};
    abi::OptionalGameFunctions optional{};
    std::function<void(Edict&)> think;  // In place of call.think, so that weapons think in the aim window.
    abi::Globals globals{};
    ServerCvars cvars;
    StringPool strings;
    Random random;

    protocol::Rules rules = protocol::Rules::Alone;  // Of the running level.

    // Of a host's level. The library knows none of its entities, and only moves the player.
    bool isReplica = false;

    double time = 0;    // At the start of the step being simulated. Starts at 1 on each level.
    float step = 0;     // Its length.
    double uptime = 0;  // All the time simulated, on every level.

    std::set<std::string> functionsNamed;  // By the library, in the save that it is writing.

    // Why the level must end, or empty. Nothing may be thrown through the library, so it waits here.
    std::string fault;

    void raiseFault(std::string reason) {
        if (fault.empty()) fault = std::move(reason);
    }

    abi::StringOffset intern(std::string_view text) {
        const std::optional<abi::StringOffset> offset = strings.intern(text);
        if (!offset) raiseFault("its entities hold too much text");
        return offset.value_or(0);
    }

    void setGlobalTime(double seconds) { globals.time = static_cast<float>(seconds); }

    // Lets the entity think if that falls due in the step that starts at `start`.
    void thinkIfDue(Edict& entity, double start) {
        const double due = entity.vars.nextThink;
        if (due <= 0 || due > start + step || hasAny(entity.vars, flag::kKillMe)) return;
        entity.vars.nextThink = 0;
        setGlobalTime(std::max(due, start));
        think(entity);
    }
};

}  // namespace fl::server::inline FL_WIDTH
