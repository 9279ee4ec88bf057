// The models that the client knows, each with the structure by which a client library refers to it.
#pragma once

#include <span>
#include <unordered_map>

#include "goldsrc/abi/client_entity.h"
#include "lambdavr/game/libraries/shared_memory.h"
#include "lambdavr/link/scene/quads.h"

namespace fl::effects::inline FL_WIDTH {

class Catalogue {
public:
    Catalogue(const goldsrc::FileSystem& files, goldsrc::ModelCache& cache);

    // The server's models by their index, of which some may be null. They must last until clearLevel.
    void extendLevel(std::span<const goldsrc::Model* const> models);
    void clearLevel();

    const abi::Model* byIndex(int index) const;  // Null if there is none.
    int indexOf(std::string_view name) const;    // 0 if the server has not named it.

    // These models are the client's own, and stay for good. `load` gives null if there is no such file.
    const abi::Model* load(std::string_view name);
    const abi::Model* adopt(goldsrc::Sprite sprite);
    const abi::Model* keep(const goldsrc::ModelPtr& model);
    auto keeper() {
        return [this](goldsrc::Sprite sprite) { return pictureOf(adopt(std::move(sprite)), 0); };
    }
    const std::vector<goldsrc::ModelPtr>& own() const { return own_; }

    // Null for null.
    static const goldsrc::Model* sourceOf(const abi::Model* model);

    // The frames repeat. Without a sprite if `model` is none.
    static scene::Picture pictureOf(const abi::Model* model, int frame);

    // Pictures of our own making.
    scene::Picture white() const { return pictureOf(shapes_, 0); }
    scene::Picture dot() const { return pictureOf(shapes_, 1); }
    scene::Picture shadow() const { return pictureOf(shapes_, 2); }
    const abi::Model* glow() const { return glow_; }

private:
    struct Entry : abi::Model {
        const goldsrc::Model* source;
        libraries::Loan lent;  // A studio model's file, or the world's entities.
        libraries::SharedPtr<std::byte> spriteRecords;
    };
    using Entries = libraries::SharedMap<const goldsrc::Model*, Entry>;

    static const abi::Model* enter(Entries& entries, const goldsrc::Model& source);

    const goldsrc::FileSystem& files_;
    goldsrc::ModelCache& cache_;
    Entries levelEntries_;
    std::vector<const abi::Model*> byIndex_;
    std::unordered_map<std::string, int> indices_;
    Entries ownEntries_;
    std::vector<goldsrc::ModelPtr> own_;
    const abi::Model* shapes_;
    const abi::Model* glow_;
};

}  // namespace fl::effects::inline FL_WIDTH
