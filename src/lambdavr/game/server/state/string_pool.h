// The strings that entities refer to by offset. Each is stored once, because 64-bit libraries ask again
// for the same literal in every frame, and the pool never moves.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_set>

#include "goldsrc/abi/entity.h"
#include "lambdavr/game/libraries/shared_memory.h"

namespace fl::server::inline FL_WIDTH {

class StringPool {
public:
    static constexpr size_t kCapacity = 32 << 20;  // Pages that are never written cost nothing.

    // Nothing if the pool is full.
    std::optional<abi::StringOffset> intern(std::string_view text);

    // An offset can also lead to a literal in the library.
    const char* at(abi::StringOffset offset) const { return bytes_.get() + offset; }

    // Between levels. A library may keep a string from one to the next, so they stay while there is room.
    void makeRoom();

private:
    libraries::SharedPtr<char> bytes_ = libraries::makeShared<char>(kCapacity);
    size_t used_ = 1;
    std::unordered_set<std::string_view> known_;
};

}  // namespace fl::server::inline FL_WIDTH
