// Memory that a library can see. For a native library that is all memory.
#pragma once

#include <cstdlib>
#include <map>
#include <memory>
#include <vector>

#include "core/base/files.h"
#include "goldsrc/abi/width.h"
#include "lambdavr/game/libraries/x86/memory.h"

namespace fl::libraries::inline FL_WIDTH {

// Zeroed. Pages that are never written cost nothing.
inline void* allocateShared(size_t bytes) {
    void* block = abi::kInterpreted ? x86::at(x86::sharedHeap().allocate(bytes)) : std::calloc(bytes, 1);
    if (!block) throw std::bad_alloc();
    return block;
}

inline void freeShared(void* block) {
    abi::kInterpreted ? x86::sharedHeap().release(x86::addressOf(block)) : std::free(block);
}

// `new` puts a class that derives from this there.
struct Shared {
    static void* operator new(size_t bytes) { return allocateShared(bytes); }
    static void operator delete(void* block) { freeShared(block); }
};

struct FreeShared {
    void operator()(void* block) const { freeShared(block); }
};

template <typename Plain>
using SharedPtr = std::unique_ptr<Plain, FreeShared>;

template <typename Plain>
SharedPtr<Plain> makeShared(size_t count = 1) {
    static_assert(std::is_trivially_destructible_v<Plain>);
    return SharedPtr<Plain>(static_cast<Plain*>(allocateShared(count * sizeof(Plain))));
}

// With a terminator.
inline SharedPtr<char> sharedCopy(std::string_view bytes) {
    SharedPtr<char> copy = makeShared<char>(bytes.size() + 1);
    bytes.copy(copy.get(), bytes.size());
    return copy;
}

template <typename T>
using SharedAllocator = std::conditional_t<abi::kInterpreted, x86::LowAllocator<T>, std::allocator<T>>;

template <typename T>
using SharedVector = std::vector<T, SharedAllocator<T>>;

template <typename Key, typename Value>
using SharedMap = std::map<Key, Value, std::less<>, SharedAllocator<std::pair<const Key, Value>>>;

// Bytes that never change, such as a model's file. They are copied only if the library cannot see them.
class Loan {
public:
    Loan() = default;
    explicit Loan(std::string_view bytes)
        : copy_(abi::kInterpreted ? sharedCopy(bytes) : nullptr), data_(copy_ ? copy_.get() : bytes.data()) {}

    const char* data() const { return data_; }

private:
    SharedPtr<char> copy_;
    const char* data_ = nullptr;
};

}  // namespace fl::libraries::inline FL_WIDTH
