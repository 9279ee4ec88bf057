// The server's console commands.
#pragma once

namespace fl::server::inline FL_WIDTH {

struct Engine;

void addCommands(Engine& engine);

}  // namespace fl::server::inline FL_WIDTH
