// Bullet holes, blood and the map's own signs: pictures from decals.wad, cut to fit the faces that they lie
// on.
#pragma once

#include <algorithm>
#include <deque>

#include "lambdavr/game/client/effects/client_world.h"

namespace fl::effects::inline FL_WIDTH {

constexpr size_t kMaxDecals = 4096;

// One that the game placed, as a saved game keeps it.
struct DecalRecord {
    std::string name;
    Vec3 origin;  // In its submodel's frame.
    int32_t submodel = 0;
    int32_t entity = 0;
    bool permanent = false;
};

void fields(auto& archive, DecalRecord& decal) {
    archive(decal.name, decal.origin, decal.submodel, decal.entity, decal.permanent);
}

class Decals {
public:
    // Reads them all, so that none is loaded in play.
    Decals(ClientWorld& world, goldsrc::ModelCache& cache);

    // Its number, or -1 if there is no such one.
    int find(std::string_view name) const;

    // At a point in the map, on the world (0) or a brush entity. Past the limit the oldest goes, unless it is
    // permanent.
    void place(int decal, int entity, Vec3 origin, bool permanent = false);
    void placeStatic(const protocol::StaticDecal& decal);
    void remove(int decal);
    void setLimit(size_t limit) { limit_ = std::min(limit, kMaxDecals); }

    // All but the static ones, which the server keeps.
    std::vector<DecalRecord> records() const;

    // It tolerates any values.
    void restore(const DecalRecord& record);

    // For one from a neighbouring map. On an entity it waits until that is seen, to learn its model here.
    void carryOver(DecalRecord record, Vec3 offset);

    // Call once a frame.
    std::shared_ptr<const scene::DecalPieces> pieces();

    void clear();

private:
    struct Decal {
        int number;
        DecalRecord record;
        bool fromServer;
        scene::DecalPieces pieces;
    };

    struct Arrival {
        DecalRecord record;
        Vec3 offset;
    };

    Vec3 spawnOriginOf(int submodel);
    bool add(int number, DecalRecord record, bool fromServer);
    void makeRoomFor(const Decal& decal);
    void settleArrivals();

    ClientWorld& world_;
    std::vector<std::string> names_;
    std::vector<scene::Picture> pictures_;  // Without a sprite if it is damaged.
    size_t limit_ = kMaxDecals;
    std::deque<Decal> decals_;  // The oldest first.
    std::vector<Arrival> arrivals_;
    std::vector<Vec3> spawnOrigins_;                       // By submodel. Empty until they are first needed.
    std::shared_ptr<const scene::DecalPieces> published_;  // Null once it is out of date.
};

}  // namespace fl::effects::inline FL_WIDTH
