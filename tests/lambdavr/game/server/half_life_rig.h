// Half-Life's own game library, unmodified, on the test content and on the maps in maps/.
#pragma once

#include "rig.h"
#include "support/entities.h"

namespace fl::test {

protocol::PlayerCommand walking(float yaw, float pitch = 0);

class HalfLife : public Rig {
protected:
    void SetUp() override;

    // Under FRAMELIGHT_GAME_LIBS, as liblist.gam would name it.
    virtual std::pair<std::string, std::string> gameAndLibrary() const { return {"valve", "dlls/hl.so"}; }

    void startCourseAt(Vec3 origin);

    server::EntitySummary find(std::string_view name) const { return test::find(*server, name); }
    bool has(std::string_view name) const { return test::lookFor(*server, name).has_value(); }

    // Plays until the game asks for another map, and goes there.
    bool playIntoNextMap(double seconds, const protocol::PlayerCommand& command = {});

    // Through a file's bytes and by way of another map, and expects every entity back as it was.
    void expectSaveRestoresAll();

    const std::string& mapName() const { return server->snapshot().level->mapName; }
};

}  // namespace fl::test
