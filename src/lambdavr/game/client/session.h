// All of the client's state, which the library reaches through the bridge, and the order of a frame.
#pragma once

#include "lambdavr/game/client/entities/entity_drawer.h"
#include "lambdavr/game/client/entities/level_assets.h"
#include "lambdavr/game/client/entities/view_model.h"
#include "lambdavr/game/client/library.h"
#include "lambdavr/game/client/overlay.h"
#include "lambdavr/game/client/prediction.h"
#include "lambdavr/game/client/triangles.h"

namespace fl::client::inline FL_WIDTH {

struct Session : libraries::Shared {
    Session(const goldsrc::FileSystem& fileSystem, goldsrc::ModelCache& modelCache,
            console::Console& commands);

    void build(const protocol::Snapshot& snapshot, const scene::Mouths& mouths, scene::Scene& scene);

    bool shows(const protocol::Snapshot& snapshot) const {
        return level && snapshot.level && level->info->serial == snapshot.level->serial;
    }

    // As the library is told. It takes more than one for deathmatch, whose weapons differ from the
    // campaign's.
    int maxClients() const {
        return level && level->info->rules == protocol::Rules::Deathmatch ? level->info->slots : 1;
    }

    // It plays in this frame, or in the first after its delay, unless too many are waiting.
    void queueEvent(const protocol::Event& event);

    struct Level {
        std::shared_ptr<const protocol::LevelInfo> info;
        std::string file;  // "maps/c0a2.bsp"
        LevelAssets assets;
        EntityDrawer drawer;
        size_t staticDecalCount = 0;
        bool intermission = false;
        hud::Scoreboard scoreboard{};
        scene::Fog fog{};  // The library's.
    };

    struct DueEvent {
        protocol::Event event;
        float time;
    };

    struct RecalledDecal {
        effects::DecalRecord record;
        std::optional<Vec3> offset;  // If it is from a neighbouring map.
    };

    const goldsrc::FileSystem& files;
    goldsrc::ModelCache& cache;
    console::Console& console;
    std::function<std::string(std::string_view command)> keyNamer;
    effects::Effects fx;
    Overlay overlay;
    ViewModel viewModel;
    Triangles triangles;
    Company company{fx.world.models};
    Prediction prediction{*this};

    std::unique_ptr<Level> level;
    View view;
    protocol::PlayerState player;
    scene::LightStyles lightStyles = scene::normalLightStyles();
    std::vector<DueEvent> events;
    std::optional<Barrel> shooter;  // While the library handles the event of one who holds a weapon.
    bool wantsScores = false;
    std::vector<RecalledDecal> recalledDecals;

    Library library;  // Last, because it calls into all of the above.

private:
    void leaveLevel();
    void enterLevel(const protocol::Snapshot& snapshot);
    void receive(const protocol::Snapshot& snapshot);
    void startShowing();
    void playHappenings(const protocol::Happenings& happenings);
    void playMessage(const protocol::Message& message);
    std::optional<Barrel> barrelOf(int entity) const;
    void playDueEvents();
    void drawThings(const EntityDrawer::Frame& frame);
    void drawNames(const protocol::Snapshot& snapshot, scene::Scene& scene);
    void drawHud(const protocol::Snapshot& snapshot, scene::Scene& scene);

    const console::Cvar& drawsViewModel_;
    const console::Cvar& castsShadows_;
    const console::Cvar& showsNames_;
    std::set<int> unreadMessageKinds_;
};

}  // namespace fl::client::inline FL_WIDTH
