// Our own models of the right hand and what it holds, in the fist's frame.
#pragma once

#include "lambdavr/game/avatar/hands/shells.h"

namespace fl::hands {

// Of the four fingers, from the index, and the thumb: 0 is straight and 1 a fist.
using Curls = std::array<float, 5>;
constexpr size_t kIndexFinger = 0;
constexpr size_t kThumb = 4;

constexpr Vec3 kTorchLens(2.6f, 0, 3.3f);
constexpr Curls kRoundOwnModels{0.78f, 0.8f, 0.8f, 0.8f, 0.75f};

goldsrc::ModelPtr makeGlove();
std::vector<Pose> gloveBones(const Curls& curls);

// How far each finger closes before it touches one of the triangles.
Curls curlsRound(std::vector<Triangle> held);

// Its body stands in the fist, and its head looks forward over the knuckles.
goldsrc::ModelPtr makeTorch();

goldsrc::ModelPtr makeMagazine();

}  // namespace fl::hands
