// The server's console commands.
#pragma once

namespace fl::server {

struct Engine;

void addCommands(Engine& engine);

}  // namespace fl::server
