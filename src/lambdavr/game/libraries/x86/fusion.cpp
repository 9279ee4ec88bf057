#include "lambdavr/game/libraries/x86/fusion.h"
namespace fl::x86 {
void fuse(std::span<Op>) {}
}  // namespace fl::x86
