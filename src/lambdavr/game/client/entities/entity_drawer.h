// Puts the entities of one level into each frame's Scene: posed, lit and interpolated.
#pragma once

#include "goldsrc/abi/client_functions.h"
#include "lambdavr/game/client/effects/effects.h"
#include "lambdavr/game/client/entities/figure.h"
#include "lambdavr/game/client/entities/glows.h"
#include "lambdavr/game/client/entities/library_poser.h"
#include "lambdavr/game/client/entities/lighting.h"
#include "lambdavr/game/client/entities/motion.h"
#include "lambdavr/game/client/entities/shadow.h"
#include "lambdavr/game/client/entities/studio_poser.h"
#include "lambdavr/game/client/entities/view_model.h"
#include "lambdavr/game/client/entities/wardrobe.h"

namespace fl::client::inline FL_WIDTH {

// What is kept about a game with others, from level to level.
struct Company {
    explicit Company(effects::Catalogue& models) : wardrobe(models, roster) {}

    bool isGuest = false;
    Roster roster;
    Wardrobe wardrobe;
    GripFinder gripFinder;
};

class EntityDrawer {
public:
    struct Frame {
        const protocol::Snapshot& snapshot;
        const scene::Mouths& mouths;
        scene::Scene& scene;
        const View& view;
        Company& company;
        bool castsShadows;
    };

    struct OtherPlayer {
        Figure figure;
        std::optional<Barrel> barrel;  // If they were drawn.
    };

    // The library is asked which entities to show, told of their animations' events, and has a say in their
    // poses.
    EntityDrawer(const goldsrc::Bsp& map, effects::Effects& fx, const abi::ClientFunctions& library,
                 LibraryPoser& libraryPoser);

    // `frame` must last until `end`. The rest come between the two.
    void begin(const Frame& frame);
    void end();

    // The static ones too, but not the beams. It leaves each one's attachments in its ClientEntity.
    void addServerEntities();
    void addViewModel(ViewModel& viewModel);
    void addHeldModels();

    // One that only the client knows. Outside a frame it is dropped.
    void addLoose(abi::ClientEntity& entity);

    void addBeams();

    // As of the last call of `addServerEntities`. The slot must be a player's.
    const OtherPlayer& player(int slot) const { return players_[slot]; }

private:
    // What is remembered about an entity from one frame to the next.
    struct Track {
        uint64_t frame = 0;  // The last that it was in.
        const goldsrc::Model* model = nullptr;
        abi::ClientEntity* known = nullptr;  // Null for a static one.
        Motion motion;
        Shadow shadow{};
        LightProbe light;
        abi::RenderFx effect = abi::RenderFx::None;
        double effectStart = 0;
        std::optional<uint32_t> firstBone;  // In this frame's scene.

        // The library has drawn it as we do, in this state, and is not asked again before that time.
        std::array<int, 4> agreedState{};
        double agreedUntil = 0;
        double differedUntil = 0;  // It is asked in every frame until then.

        // Its animation's events have been played up to here.
        int eventSequence = -1;
        float eventFrame = 0;
    };

    // A p_ model.
    struct Weapon {
        const goldsrc::Model* model = nullptr;
        std::optional<Grip> grip;
        std::vector<BoneSet> branches;
    };

    bool isWanted(abi::ClientEntity& known) const;
    bool advance(const abi::EntityState& entity, const abi::Model* model, Track& track);
    void addOrDefer(const abi::EntityState& entity, Track& track);
    const Track* leaderOf(const abi::EntityState& entity) const;
    void add(const abi::EntityState& entity, Track& track);
    void addStudio(const abi::EntityState& entity, Track& track, Vec3 stretch, float opacity);
    std::optional<std::span<const LibraryPoser::Drawing>> askLibrary(const abi::EntityState& entity,
                                                                     Track& track, bool inHand);
    void finishStudio(const abi::EntityState& entity, Track& track, Vec3 origin, float opacity, bool inHand);
    void placeAttachments(const Track& track, Vec3 fallback) const;
    float highlightOf(const abi::EntityState& entity) const;
    void playEvents(Track& track) const;
    std::optional<Vec3> attachmentOf(const abi::EntityState& entity) const;
    void addSprite(const abi::EntityState& entity, const goldsrc::Model& model, Vec3 origin, float opacity);

    // These are in drawing_players.cpp.
    bool isFigure(const abi::ClientEntity& known) const;
    void addPlayers();
    void follow(const protocol::Member& member, const abi::EntityState& entity);
    const Weapon* weaponOf(const abi::EntityState& entity);
    void addFigure(const protocol::Member& member, abi::ClientEntity& known);
    void poseWeapon(const Weapon& weapon, const Track& holder, const Pose& fist, std::optional<size_t> hand);
    void addCorpse(const abi::ClientEntity& known);

    effects::Effects& fx_;
    const abi::ClientFunctions& library_;
    LibraryPoser& libraryPoser_;
    scene::SurfaceMotion worldMotion_;
    StudioPoser poser_;
    Glows glows_;

    const Frame* frame_ = nullptr;
    uint64_t frameNumber_ = 1;
    std::vector<Track> tracks_{protocol::kMaxSlots + 1};  // By entity index.
    std::array<OtherPlayer, protocol::kMaxSlots + 1> players_;
    std::map<const goldsrc::Model*, Humanoid> humanoids_;
    std::map<const goldsrc::Model*, Weapon> weapons_;
    std::vector<Track> staticTracks_;
    Track viewModelTrack_;
    LightProbe heldLight_;
    std::vector<std::pair<const abi::EntityState*, Track*>> late_;
    world::Bones bones_;
    size_t lastBoneCount_ = 0;
    size_t lastQuadCount_ = 0;
};

}  // namespace fl::client::inline FL_WIDTH
