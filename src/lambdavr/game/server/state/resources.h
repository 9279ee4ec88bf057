// The models, sounds, events, decals and message types that the game refers to by number, and the rest of
// what the client is told once a level. Asking for a name registers it, even after the level has started.
#pragma once

#include <unordered_map>

#include "goldsrc/formats/model_cache.h"
#include "lambdavr/game/server/state/game.h"

namespace fl::server::inline FL_WIDTH {

class Resources {
public:
    Resources(Game& game, goldsrc::ModelCache& cache);

    // `map` is the world and its brush models.
    void beginLevel(std::string_view mapName, const std::vector<goldsrc::ModelPtr>& map);
    void endLevel();

    // Zero for an empty name. Passing a limit, here or with static things, raises a fault.
    int modelIndex(std::string_view name);
    int soundIndex(std::string_view name);
    int eventIndex(std::string_view name);
    int classIndex(std::string_view name);

    // -1 if no decals.wad has it.
    int decalIndex(std::string_view name) const;

    // Message types last as long as the library. Zero if there are too many.
    int messageType(std::string_view name, int size);

    void addStaticEntity(const abi::EntityState& state);
    void addStaticDecal(const protocol::StaticDecal& decal);

    // Null if there is none.
    const goldsrc::Model* model(int index) const {
        return static_cast<size_t>(index) < models_.size() ? models_[index].get() : nullptr;
    }
    const goldsrc::Model* modelOf(const Edict& entity) const { return model(entity.vars.modelIndex); }
    const goldsrc::Bsp* map() const { return models_.empty() ? nullptr : models_[1]->bsp.get(); }

    // For a model that exists: what the library's movement code knows it by, and a studio model's file, which
    // the library reads in place.
    const abi::Model* handle(int index) const {
        return reinterpret_cast<const abi::Model*>(&handles_[index]);
    }
    static const goldsrc::Model& modelOfHandle(const abi::Model* handle) {
        return *reinterpret_cast<const Handle*>(handle)->model;
    }
    void* studioFile(int index);

    const protocol::LevelInfo& info() const { return info_; }

    // A copy of `info`, the same one until that changes.
    const std::shared_ptr<const protocol::LevelInfo>& published();

private:
    using Numbers = std::unordered_map<std::string, int>;

    struct Handle {
        const goldsrc::Model* model;
        libraries::Loan studioFile{};
    };

    const goldsrc::Model& add(goldsrc::ModelPtr model);
    int number(std::string name, std::vector<std::string>& names, Numbers& numbers);

    template <typename Static>
    void addStatic(std::vector<Static>& list, const Static& added);

    Game& game_;
    goldsrc::ModelCache& cache_;
    protocol::LevelInfo info_;
    std::shared_ptr<const protocol::LevelInfo> published_;
    std::vector<goldsrc::ModelPtr> models_;
    libraries::SharedVector<Handle> handles_;  // It never grows past its first capacity.
    size_t modelBytes_ = 0;
    Numbers modelNumbers_;
    Numbers soundNumbers_;
    Numbers eventNumbers_;
    Numbers classNumbers_;
};

}  // namespace fl::server::inline FL_WIDTH
