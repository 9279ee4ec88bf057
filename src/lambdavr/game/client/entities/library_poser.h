// Has the client library's own studio renderer draw an entity, and records what it asks to have drawn.
#pragma once

#include "goldsrc/abi/studio_functions.h"
#include "lambdavr/game/client/entities/motion.h"
#include "lambdavr/link/scene/scene.h"

namespace fl::client::inline FL_WIDTH {

class LibraryPoser {
public:
    using Bones = std::array<scene::BoneMatrix, abi::kMaxStudioBones>;

    struct Drawing {
        const goldsrc::Model* model;
        int body;
        int skin;
        Bones bones;  // In the map's space.
    };

    // The library is shown the entity where `motion` has it, so that it does not interpolate a second time.
    // The drawings last until the next call.
    std::span<const Drawing> draw(abi::ClientEntity& subject, const Motion& motion, double now);

    // The rest is the bridge's.
    void beginDrawing() { recorded_ = nullptr; }
    void drawBodyPart();

    const abi::StudioRenderer* renderer = nullptr;  // Null if the library has none.
    abi::ClientEntity* entity = nullptr;            // The one being drawn.
    const abi::Model* model = nullptr;
    double time = 0;
    int forcedFaceFlags = 0;

    // The library works in these.
    Bones bones{};
    Bones lightMatrices{};
    scene::BoneMatrix softwareMatrix{};
    scene::BoneMatrix modelMatrix{};
    std::array<int, 2> counters{};

private:
    std::vector<Drawing> drawings_;
    const abi::Model* recorded_ = nullptr;  // Its other body parts are in the last drawing already.
};

}  // namespace fl::client::inline FL_WIDTH
