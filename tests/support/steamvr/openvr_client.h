// What the parts of the double share: the state of its one client, and the checking of each call.
#pragma once

#include <chrono>
#include <cmath>
#include <cstring>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "view_image.h"
#include "world.h"

namespace fl::test::openvr {

enum OverlayError {
    kNone = 0,
    kUnknownOverlay = 10,
    kInvalidHandle = 11,
    kPermissionDenied = 12,
    kKeyTooLong = 15,
    kKeyInUse = 17
};

struct Matrix {
    float rows[3][4];
};

struct Import {
    int descriptor;
    uint32_t width;
    uint32_t height;
    uint32_t offset;
    uint32_t stride;
};

struct Submission {
    uint64_t texture;
    std::string pixels;
};

struct HeldView {
    std::optional<ViewImage> image;
    int serial = 0;
};

// A library with a C interface has nowhere else to keep its state.
struct Client {
    std::string folder;
    World* world = nullptr;
    std::map<uint64_t, Import> imports;
    std::map<uint64_t, std::deque<Submission>> recent;  // By overlay: the one on show, and the one before it.
    std::optional<ClientCommands> commands;
    std::map<const void*, HeldView> views;  // By the structure that they were acquired into.
};

extern Client client;

inline void require(World& world, bool condition, std::string_view rule) {
    if (!condition && world.offence.view().empty()) world.offence = rule;
}

struct Call : LockedWorld {
    Call() : LockedWorld(*client.world) { require((*this)->connected, "calls need a connection"); }

    void require(bool condition, std::string_view rule) const { openvr::require(**this, condition, rule); }

    FakeOverlay* overlay(uint64_t handle) const {
        require(handle > 100 && handle <= (*this)->lastHandle,
                "an overlay's handle must have been given out");
        return handle != 0 ? (*this)->find(handle) : nullptr;
    }

    FakeOverlay* ownOverlay(uint64_t handle) const {
        FakeOverlay* found = overlay(handle);
        require(found == nullptr || !found->steams, "Steam's overlays must be left alone");
        return found;
    }
};

template <typename Value>
Value fieldAt(const void* structure, size_t offset) {
    Value value;
    std::memcpy(static_cast<void*>(&value), static_cast<const char*>(structure) + offset, sizeof(Value));
    return value;
}

inline double seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline Matrix placed(std::array<float, 3> at, float yaw) {
    return {{{std::cos(yaw), 0, std::sin(yaw), at[0]},
             {0, 1, 0, at[1]},
             {-std::sin(yaw), 0, std::cos(yaw), at[2]}}};
}

inline void wrongSlot() {
    Call().require(false, "only the slots that glassd needs may be called");
    std::abort();
}

struct Entry {
    template <typename Function>
    Entry(size_t index, Function* target) : slot(index), function(reinterpret_cast<void*>(target)) {}

    size_t slot;
    void* function;
};

using Table = std::vector<void*>;

inline Table tableOf(size_t slots, std::initializer_list<Entry> entries) {
    Table table(slots, reinterpret_cast<void*>(wrongSlot));
    for (const Entry& entry : entries) table[entry.slot] = entry.function;
    return table;
}

// Each is empty unless its part serves the interface of that name.
Table systemTable(std::string_view name, int systemVersion);
Table overlayTable(std::string_view name);
Table resourceTable(std::string_view name, int systemVersion);
Table viewTable(std::string_view name, int systemVersion);

int setTexture(uint64_t handle, const void* texture);

}  // namespace fl::test::openvr
