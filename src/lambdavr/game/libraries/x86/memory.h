// All that an i386 library can see lies below 4 GB in our own address space, so its pointers are ours,
// truncated. Nothing else lies there: a wild 32-bit pointer reaches such memory or faults.
#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <string_view>
#include <vector>

#include "core/base/error.h"

namespace fl::x86 {

using Address = uint32_t;

template <typename T = void>
T* at(Address address) {
    return reinterpret_cast<T*>(uintptr_t{address});  // NOLINT(performance-no-int-to-ptr)
}

inline bool isLow(const void* pointer) {
    return reinterpret_cast<uintptr_t>(pointer) <= UINT32_MAX;
}

inline Address addressOf(const void* pointer) {
    FL_ASSERT(isLow(pointer));
    return static_cast<Address>(reinterpret_cast<uintptr_t>(pointer));
}

// At any alignment.
template <typename T = uint32_t>
T load(Address address) {
    T value;
    std::memcpy(&value, at(address), sizeof value);
    return value;
}

template <typename T>
void store(Address address, const T& value) {
    std::memcpy(at(address), &value, sizeof value);
}

// Zeroed, writable pages at a multiple of 64 KB.
class Pages {
public:
    static constexpr uint32_t kAlignment = 0x10000;

    // At `preferred` if that is free. Throws an Error if there is no room.
    explicit Pages(size_t size, Address preferred = 0);
    Pages(Pages&& other) noexcept;
    Pages& operator=(Pages&&) = delete;
    ~Pages();

    Address address() const { return address_; }
    uint32_t size() const { return size_; }
    bool contains(Address address) const { return address - address_ < size_; }

private:
    Address address_ = 0;
    uint32_t size_ = 0;
};

// Keeps its books out of a library's reach, so that an overrun or a second free() cannot derail it.
class Heap {
public:
    // Zeroed, and aligned to 16 bytes. Throws an Error if there is no room.
    Address allocate(size_t size);
    Address reallocate(Address block, size_t size);
    // Ignores what is not a block in use.
    void release(Address block);
    // As it was asked for; 0 for what is not a block in use.
    uint32_t sizeOf(Address block);
    Address copy(std::string_view text);

private:
    // Blocks of one size.
    struct Slab {
        Pages pages;
        uint32_t blockSize;
        std::vector<uint32_t> sizes;
    };

    struct Block {
        Slab* slab = nullptr;
        uint32_t* size = nullptr;
    };

    Block find(Address block);

    std::map<Address, Slab, std::greater<>> slabs_;
    std::map<uint32_t, std::vector<Address>> free_;  // By block size.
};

// For what the engine shows to libraries. It lasts as long as the process, and is for one thread.
Heap& sharedHeap();

// Puts a standard container's elements into the shared heap.
template <typename T>
struct LowAllocator {
    using value_type = T;

    LowAllocator() = default;
    template <typename U>
    LowAllocator(const LowAllocator<U>&) {}

    T* allocate(size_t count) { return at<T>(sharedHeap().allocate(count * sizeof(T))); }
    void deallocate(T* block, size_t) { sharedHeap().release(addressOf(block)); }
    friend bool operator==(const LowAllocator&, const LowAllocator&) { return true; }
};

}  // namespace fl::x86
