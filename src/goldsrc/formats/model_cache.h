// Maps, studio models and sprites by name. Each is read once and never changes, so the server, the client
// and the renderer share it across threads, and its address identifies it for as long as it is held.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "goldsrc/files/file_system.h"
#include "goldsrc/formats/bsp.h"
#include "goldsrc/formats/sprite.h"
#include "goldsrc/formats/studio.h"
#include "goldsrc/formats/wad.h"

namespace fl::goldsrc {

// Exactly one of `bsp`, `studio` and `sprite` is set.
struct Model {
    std::string name;    // Canonical: "models/barney.mdl", "maps/c0a2.bsp", "*3".
    Box bounds;          // A submodel's own; round the largest frame of a sprite; round every sequence.
    int frameCount = 1;  // A sprite's frames; the number of values of a studio model's `body`.
    bool standIn = false;
    bool generated = false;  // The program made it, and no file has it.

    std::shared_ptr<const Bsp> bsp;
    int submodel = 0;
    std::unique_ptr<const StudioModel> studio;
    std::unique_ptr<const Sprite> sprite;
};

using ModelPtr = std::shared_ptr<const Model>;

// Roughly what it holds in memory. A PAK can give one file thousands of names, so a level has a limit.
size_t bytesOf(const Model& model);
constexpr size_t kMaxLevelModelMegabytes = 384;

// Every method may be called from any thread.
class ModelCache {
public:
    // Told the name of each map, model or sprite before it is read.
    using Watcher = std::function<void(const std::string& name)>;

    explicit ModelCache(const FileSystem& files, Watcher watcher = {})
        : files_(files), watcher_(std::move(watcher)) {}

    // The world, then "*1", "*2" and so on, with all textures. `name` is "maps/c0a2.bsp".
    // It is read from `file`, if that is given. Throws if the map is missing or damaged.
    std::vector<ModelPtr> loadMap(std::string_view name, std::string_view file = {});

    // A .mdl, .spr or .bsp file. One that is missing or damaged gets a stand-in and one log line.
    ModelPtr load(std::string_view name);

    // Null, with one log line, if it is missing or damaged.
    std::shared_ptr<const Wad> loadWad(std::string_view name);

    // Those of every decals.wad. Saves hold their numbers, so the file that is found first is numbered first.
    struct Decal {
        std::string name;
        std::shared_ptr<const Wad> wad;
    };
    const std::vector<Decal>& loadDecals();

    // Frees what nobody else holds. Call it once a new level has loaded its models.
    void dropUnused();

private:
    std::shared_ptr<const Bsp> readBsp(const std::string& name);
    void fillTextures(Bsp& bsp);
    ModelPtr readModel(const std::string& name);

    const FileSystem& files_;
    Watcher watcher_;
    std::recursive_mutex mutex_;
    std::unordered_map<std::string, std::vector<ModelPtr>> maps_;
    std::unordered_map<std::string, ModelPtr> models_;
    std::unordered_map<std::string, std::shared_ptr<const Wad>> wads_;
    std::optional<std::vector<Decal>> decals_;
};

}  // namespace fl::goldsrc
