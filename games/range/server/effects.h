// The engine's own effects, which a game asks for by message.
#pragma once

#include "engine.h"

namespace fl::range {

void showTracer(Vec3 start, Vec3 end);
void showFlash(Vec3 place);

// Sparks, and a mark that stays.
void showImpact(const abi::TraceResult& trace);

// They fly out of all of `volume`.
void showSplinters(const Box& volume);

}  // namespace fl::range
