// The strings that entities refer to by offset. Each is stored once, because 64-bit libraries ask again
// for the same literal in every frame, and the pool never moves.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <unordered_set>

#include "goldsrc/abi/entity.h"

namespace fl::server {

class StringPool {
public:
    static constexpr size_t kCapacity = 32 << 20;  // Pages that are never written cost nothing.

    StringPool();

    // Nothing if the pool is full.
    std::optional<abi::StringOffset> intern(std::string_view text);

    // An offset can also lead to a literal in the library.
    const char* at(abi::StringOffset offset) const { return bytes_.get() + offset; }

    // Between levels. A library may keep a string from one to the next, so they stay while there is room.
    void makeRoom();

private:
    std::unique_ptr<char[]> bytes_;
    size_t used_ = 1;
    std::unordered_set<std::string_view> known_;
};

}  // namespace fl::server
