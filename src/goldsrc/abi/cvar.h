// cvar_t.
#pragma once

#include "core/console/cvar.h"

namespace fl::abi {

using console::Cvar;

}  // namespace fl::abi
