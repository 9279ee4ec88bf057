// The buffer into which a game library writes its entities, and from which it restores them.
#pragma once

#include "goldsrc/abi/entity.h"

namespace fl::abi::inline FL_WIDTH {

constexpr int kMaxAdjacentLevels = 16;

struct AdjacentLevel {
    char mapName[32];
    char landmarkName[32];
    Pointer<Edict> landmark;
    Vec3 landmarkOrigin;
};
static_assert(sizeof(AdjacentLevel) == byWidth(80, 88));

struct SavedEntity {
    // Below these, bit n of `flags` says that the entity would follow into adjacent level n.
    static constexpr uint32_t kGlobal = 1u << 28;
    static constexpr uint32_t kMovable = 1u << 29;
    static constexpr uint32_t kRemoved = 1u << 30;
    static constexpr uint32_t kPlayer = 1u << 31;

    int32_t id;
    Pointer<Edict> edict;
    int32_t offset;
    int32_t size;
    uint32_t flags;
    StringOffset className;
};
static_assert(sizeof(SavedEntity) == byWidth(24, 32));

struct SaveData {
    Pointer<char> start;
    Pointer<char> cursor;
    int32_t used;
    int32_t capacity;

    int32_t tokenBytes;
    int32_t tokenCount;
    Pointer<Pointer<char>> tokens;  // A hash table of field names.

    int32_t currentEntity;
    int32_t entityCount;
    int32_t adjacentLevelCount;
    Pointer<SavedEntity> entities;
    AdjacentLevel adjacentLevels[kMaxAdjacentLevels];

    Bool useLandmark;
    char landmarkName[20];
    Vec3 landmarkOffset;
    float time;
    char mapName[32];
};
static_assert(sizeof(SaveData) == byWidth(1396, 1544) &&
              offsetof(SaveData, adjacentLevels) == byWidth(44, 64));

enum class FieldType : int32_t {
    Float,
    String,
    EntityOffset,
    ObjectPointer,
    Handle,
    VarsPointer,
    EdictPointer,
    Vector,
    Position,  // Shifted with the landmark.
    Pointer,
    Integer,
    Function,
    Boolean,
    Short,
    Character,
    Time,  // Rebased on the new level's clock.
    ModelName,
    SoundName,
};

struct FieldDescription {
    FieldType type;
    Pointer<const char> name;
    int32_t offset;
    int16_t count;
    int16_t flags;
};
static_assert(sizeof(FieldDescription) == byWidth(16, 24));

}  // namespace fl::abi::inline FL_WIDTH
