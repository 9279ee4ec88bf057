// The engine's own effects, which a game asks for by message.
#pragma once

#include "engine.h"

namespace fl::range {

void showTracer(Vec3 start, Vec3 end);
void showFlash(Vec3 place);

// Sparks, and on brushes a mark that stays.
void showImpact(const abi::TraceResult& trace);

// Copies of the model fly out of all of `volume`.
void showPieces(const Box& volume, const char* model);

}  // namespace fl::range
