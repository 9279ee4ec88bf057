// One number for all that has happened in a run. Two runs of the same input must give the same.
#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "lambdavr/game/protocol/snapshot.h"

namespace fl::game {

class StateHash {
public:
    void add(const protocol::Snapshot& snapshot) {
        mix(snapshot.time, snapshot.player.origin, snapshot.player.viewAngles,
            snapshot.player.clientData.health);
        for (const abi::EntityState& entity : snapshot.entities)
            mix(entity.index, entity.origin, entity.angles, entity.modelIndex, entity.sequence, entity.frame);
        for (const protocol::Sound& sound : snapshot.happenings.sounds) mix(sound.entity, sound.pitch);
        for (const protocol::Message& message : snapshot.happenings.messages) {
            for (const uint8_t byte : message.bytes) mix(message.type, byte);
        }
    }

    uint64_t value() const { return value_; }

private:
    // After FNV-1a, but four bytes at a time. The values must have no padding.
    void mix(const auto& first, const auto&... rest) {
        std::array<uint32_t, (sizeof first + 3) / 4> words{};
        std::memcpy(words.data(), static_cast<const void*>(&first), sizeof first);
        for (const uint32_t word : words) value_ = std::rotl((value_ ^ word) * 0x100000001b3, 32);
        if constexpr (sizeof...(rest) > 0) mix(rest...);
    }

    uint64_t value_ = 0xcbf29ce484222325;
};

}  // namespace fl::game
