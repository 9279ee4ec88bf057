// Shells, gibs and sprites that only the client knows. The game's client library moves them if it can.
#pragma once

#include "lambdavr/game/client/effects/solids.h"

namespace fl::effects::inline FL_WIDTH {

constexpr size_t kMaxTempEntities = 512;

// What a temp entity sounds like when it bounces. All but the last three are also a breakable's material.
namespace material {
constexpr int kGlass = 0x01;
constexpr int kMetal = 0x02;
constexpr int kFlesh = 0x04;
constexpr int kWood = 0x08;
constexpr int kConcrete = 0x40;
constexpr int kShrapnel = 0x10;
constexpr int kShell = 0x20;
constexpr int kShotgunShell = 0x80;
}  // namespace material

class TempEntities {
public:
    TempEntities(ClientWorld& world, Solids& solids);

    // Null if there is no room. An important one takes the place of one that is not.
    abi::TempEntity* add(Vec3 origin, const abi::Model* model, bool important = false);

    void playBounce(const abi::TempEntity& temp, float damping);

    // For a game whose client library does not: moves them for one frame, and frees those that are over.
    void move();

    void clear();

    // The heads of the two lists, which the library relinks.
    abi::Pointer<abi::TempEntity> active = nullptr;
    abi::Pointer<abi::TempEntity> free = nullptr;

private:
    bool age(abi::TempEntity& temp) const;
    void collide(abi::TempEntity& temp, Vec3 from);

    ClientWorld& world_;
    Solids& solids_;
    libraries::SharedVector<abi::TempEntity> pool_;
};

inline Vec3& velocityOf(abi::TempEntity& temp) {
    return temp.entity.baseline.origin;
}

inline Vec3& spinOf(abi::TempEntity& temp) {
    return temp.entity.baseline.angles;
}

}  // namespace fl::effects::inline FL_WIDTH
