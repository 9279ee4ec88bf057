// Finding a level's entities, in tests.
#pragma once

#include "core/base/error.h"
#include "lambdavr/game/server/server.h"

namespace fl::test {

// The first of that class or name.
inline std::optional<server::EntitySummary> lookFor(const server::Server& server, std::string_view name) {
    for (const server::EntitySummary& entity : server.entities())
        if (entity.className == name || entity.targetName == name) return entity;
    return std::nullopt;
}

// Throws, and so fails the test, if there is none.
inline server::EntitySummary find(const server::Server& server, std::string_view name) {
    const std::optional<server::EntitySummary> found = lookFor(server, name);
    if (!found) fail("there is no {}", name);
    return *found;
}

}  // namespace fl::test
