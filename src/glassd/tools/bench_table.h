// --bench-table: what glass and the room cost, over built-in scenes. docs/developers/performance.md has
// results.
#pragma once

namespace fl::glassd {

// Prints the median of that many frames for each figure. It needs no SteamVR and no camera.
void printBenchTable(int frames);

}  // namespace fl::glassd
