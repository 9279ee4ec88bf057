#include "lambdavr/game/libraries/x86/assembler.h"

#include <algorithm>
#include <cstdlib>

#include "core/base/log.h"

namespace fl::x86 {

Assembler::Assembler(uint8_t* place) : place_(place) {
    holder_.init(asmjit::Environment::host(), reinterpret_cast<uintptr_t>(place));
    holder_.setErrorHandler(this);
    holder_.attach(&out_);
}

uint8_t* Assembler::finish() {
    uint8_t* const end = std::copy_n(out_.bufferData(), out_.offset(), place_);
    __builtin___clear_cache(reinterpret_cast<char*>(place_), reinterpret_cast<char*>(end));
    return end;
}

void Assembler::handleError(asmjit::Error, const char* message, asmjit::BaseEmitter*) {
    logError("bug in the translator: {}", message);
    std::abort();
}

}  // namespace fl::x86
