// The interface has two widths, which differ only in their pointers: that of the CPU being compiled for, and
// that of i386 libraries, which the engine interprets. Whatever depends on the width lies in the inline
// namespace FL_WIDTH, so that one program can hold both. docs/developers/game-libraries.md explains how.
#pragma once

#include <cstddef>

#ifndef FL_WIDTH  // The engine's build for i386 libraries has its own of these.
#define FL_WIDTH native

namespace fl::abi::inline native {

constexpr bool kInterpreted = false;

template <typename T>
using Pointer = T*;

template <typename Signature>
using Function = Signature*;

}  // namespace fl::abi::inline native
#endif

namespace fl::abi::inline FL_WIDTH {

constexpr size_t kPointerBytes = sizeof(Pointer<void>);

constexpr size_t byWidth(size_t with32Bits, size_t with64Bits) {
    return kPointerBytes == 4 ? with32Bits : with64Bits;
}

}  // namespace fl::abi::inline FL_WIDTH
