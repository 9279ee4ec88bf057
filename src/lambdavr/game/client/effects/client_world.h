// What effects happen among: the time, the level's entities as the client knows them, chance and sound.
#pragma once

#include "goldsrc/world/angles.h"
#include "lambdavr/game/client/effects/catalogue.h"
#include "lambdavr/game/client/effects/palette.h"
#include "lambdavr/game/protocol/snapshot.h"
#include "lambdavr/link/scene/sounds.h"

namespace fl::effects::inline FL_WIDTH {

// Numbered files: {"weapons/ric", 1, 5} is weapons/ric1.wav to weapons/ric5.wav.
struct SoundFamily {
    const char* stem;
    int first;
    int last;
};

constexpr SoundFamily kRicochets{"weapons/ric", 1, 5};

class ClientWorld {
public:
    ClientWorld(const goldsrc::FileSystem& files, goldsrc::ModelCache& cache)
        : models(files, cache), palette(loadPalette(files)) {}

    void clearLevel();

    // Takes the snapshot's time and entities. The catalogue must have the level's models by then. An
    // entity whose place is not a sane number counts as out of sight.
    void receive(const protocol::Snapshot& snapshot);

    // Only while there is a level.
    const goldsrc::Bsp& map() const { return *Catalogue::sourceOf(models.byIndex(1))->bsp; }

    // Null only if the index is out of range. One that is out of sight is as it was last seen, or all zero.
    abi::ClientEntity* entity(int index);
    abi::ClientEntity& self() { return *entity(self_); }
    bool isPlayer(int index) const { return index >= 1 && index <= glm::min(slots_, protocol::kMaxSlots); }
    bool isPresent(const abi::ClientEntity& entity) const { return entity.current.messageNumber == frame_; }
    std::span<abi::ClientEntity* const> present() const { return present_; }
    int frame() const { return frame_; }

    // Where a beam's or a light's entity, or its attachment, is. Nothing while it is out of sight.
    std::optional<Vec3> pointOf(int reference);

    // The same in every run. Both ends of an integer's range are included.
    float random(float low, float high);
    int randomInteger(int low, int high);
    Vec3 randomIn(const Box& box);
    Vec3 scatter(float reach) { return randomIn({Vec3(-reach), Vec3(reach)}); }
    Vec3 randomDirection();

    void playAt(Vec3 origin, const SoundFamily& family, float volume, float attenuation,
                int pitch = abi::sound::kNormalPitch);

    Catalogue models;
    goldsrc::Palette palette;
    float time = 0;
    float frameSeconds = 0;
    float gravity = 800;
    Vec3 head;
    std::vector<scene::Sound> sounds;  // Asked for, and not yet passed on.

private:
    void runAhead(abi::ClientEntity& entity, float share);

    std::vector<libraries::SharedPtr<abi::ClientEntity>> entities_{abi::kMaxEntities};  // They never move.
    std::vector<abi::ClientEntity*> present_;
    std::vector<world::Placement> simulated_{abi::kMaxEntities};  // As the last snapshot had each.
    double simulatedTime_ = 0;
    int self_ = protocol::kPlayerIndex;
    int slots_ = 1;
    int frame_ = 1;
    bool running_ = false;
    std::array<uint16_t, 3> seed_{1, 2, 3};
};

}  // namespace fl::effects::inline FL_WIDTH
