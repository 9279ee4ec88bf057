// Messages for the players' clients. Most are Half-Life's own, from which the engine makes its weapon wheel,
// its wrist display and its signs of damage.
#pragma once

#include "engine.h"

namespace fl::range {

// One message, for one player or else for all, sent at the end of the statement.
class Message {
public:
    explicit Message(int type, abi::Edict* to = nullptr) {
        engine.beginMessage(to != nullptr ? abi::Destination::One : abi::Destination::All, type, nullptr, to);
    }
    explicit Message(const char* name, abi::Edict* to = nullptr)
        : Message(engine.registerMessage(name, -1), to) {}
    Message(const Message&) = delete;
    Message& operator=(const Message&) = delete;
    ~Message() { engine.endMessage(); }

    Message& vector(Vec3 value) {
        for (int axis = 0; axis < 3; ++axis) engine.writeCoordinate(value[axis]);
        return *this;
    }
    Message& bytes(auto... values) {
        (engine.writeByte(static_cast<int>(values)), ...);
        return *this;
    }
    Message& index(int value) {
        engine.writeShort(value);
        return *this;
    }
    Message& text(const char* value) {
        engine.writeString(value);
        return *this;
    }
};

}  // namespace fl::range
