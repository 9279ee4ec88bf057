// The code that a machine may run, decoded when it is first reached.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include <sys/mman.h>

#include "lambdavr/game/libraries/x86/decoder.h"

namespace fl::x86 {

// Room that costs nothing until it is used, even under a sanitizer.
template <typename T>
struct MappingAllocator {
    using value_type = T;

    T* allocate(size_t count) {
        void* const room =
            mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (room == MAP_FAILED) fail("there is no memory left for the game's code");
        return static_cast<T*>(room);
    }

    void deallocate(T* room, size_t count) { munmap(room, count * sizeof(T)); }
    friend bool operator==(const MappingAllocator&, const MappingAllocator&) { return true; }
};

class CodeCache {
public:
    explicit CodeCache(Core& core);

    void add(std::string name, Address base, Address start, uint32_t size);
    bool contains(Address address) const { return rangeOf(address) != nullptr; }
    std::string describe(Address address) const;
    [[noreturn]] void refuseJump(Address address) const;

    // Throws an Error if there is no instruction that we can run at the address.
    const Op* find(Address address) {
        const Core::Target target = core_.targetFor(address);
        return &ops_[target.address == address ? target.op : findSlowly(address)];
    }

private:
    struct Range {
        std::string name;
        Address base;
        Address start;
        uint32_t size;
    };

    const Range* rangeOf(Address address) const;
    uint32_t bytesFrom(Address address) const;
    Decoded decodeAt(Address address) const;
    std::vector<Decoded> decodeRun(Address start) const;
    uint32_t findSlowly(Address address);
    uint32_t translate(Address start);

    Core& core_;
    std::vector<Range> ranges_;
    std::vector<Op, MappingAllocator<Op>> ops_;  // They never move.
    std::unordered_map<Address, uint32_t> starts_;
};

}  // namespace fl::x86
