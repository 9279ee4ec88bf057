// A coarse record of the room, against which each sighting is judged before it may change the map: how has
// the light changed, and what has been put in front of the room? docs/developers/glass-room.md has the
// reasoning.
#pragma once

#include "glassd/room/saved_room.h"
#include "glassd/room/sighting.h"

namespace fl::room {

class Survey {
public:
    // With `keepsNewcomers` it cuts nothing out.
    explicit Survey(float radiusMetres, const std::optional<SavedRoom>& saved = {},
                    bool keepsNewcomers = false);

    // Sets the sighting's light and weight, and cuts out what is not the room. Returns whether the room or
    // its light has changed.
    bool judge(Sighting& sighting);

private:
    struct Cell {
        Vec3 direction;
        std::optional<Vec3> colour;  // Linear, under a light of 1.
        float secondsCovered = 0;
        int sample = -1;  // In the sighting that is being judged.
    };

    // Where a cell lies in the picture: (x, y, 1) in pixels times the depth, and the steps of one cell.
    struct Footprint {
        Vec3 middle;
        Vec3 across;
        Vec3 up;

        Vec2 pixelAt(Vec2 cells) const;
    };

    struct Sample {
        int cell;
        Footprint footprint;
        Vec3 colour;  // Linear.
        bool differs = false;
        bool grouped = false;
    };

    void takeSamples(const Sighting& sighting);
    static std::optional<Vec3> colourIn(const Image& picture, const Footprint& footprint);
    bool agrees(const Sample& sample, Vec3 light) const;

    // Returns false if no light explains the view, which is then of another room.
    bool measureLight();
    void cutOutNewcomers(Image& picture, float seconds);

    std::vector<Sample*> patchAround(Sample& seed);
    bool coversTheRoom(std::span<Sample* const> patch) const;
    std::array<int, 4> samplesBeside(const Sample& sample) const;
    int record(const Image& picture);

    float radius_;
    bool keepsNewcomers_;
    std::optional<Vec3> centre_;
    std::vector<Cell> cells_;
    Vec3 light_{1};
    Vec3 reportedLight_{1};
    double lastSeconds_ = 0;
    std::vector<Sample> samples_;
};

}  // namespace fl::room
