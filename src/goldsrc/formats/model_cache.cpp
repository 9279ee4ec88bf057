#include "goldsrc/formats/model_cache.h"

#include <unordered_set>

#include "core/base/error.h"
#include "core/base/log.h"
#include "goldsrc/formats/mip_texture.h"
#include "goldsrc/formats/studio_writer.h"

namespace fl::goldsrc {
namespace {

constexpr int kMaxBodies = 1 << 16;

Model brushModel(std::string name, const std::shared_ptr<const Bsp>& bsp, int submodel) {
    return {
        .name = std::move(name), .bounds = bsp->submodels[submodel].bounds, .bsp = bsp, .submodel = submodel};
}

Model studioModel(std::string name, StudioModel studio) {
    Model model{.name = std::move(name), .bounds = studio.sequences.front().bounds};
    for (const Sequence& sequence : studio.sequences) model.bounds = model.bounds.joinedWith(sequence.bounds);
    for (const BodyPart& part : studio.bodyParts) {
        model.frameCount = std::min(model.frameCount * static_cast<int>(part.variants.size()), kMaxBodies);
    }
    model.studio = std::make_unique<StudioModel>(std::move(studio));
    return model;
}

Model spriteModel(std::string name, Sprite sprite) {
    const Vec3 half = Vec3(sprite.size.x, sprite.size.x, sprite.size.y) / 2.0f;
    return {.name = std::move(name),
            .bounds = {-half, half},
            .frameCount = static_cast<int>(sprite.frames.size()),
            .sprite = std::make_unique<Sprite>(std::move(sprite))};
}

// Empty if it is not there, and chequered if it is damaged.
IndexedImage pictureIn(const Wad& wad, const std::string& name) {
    try {
        return wad.find(name).value_or(IndexedImage());
    } catch (const Error& error) {
        logWarning("{}", error.what());
        return chequeredImage();
    }
}

Model standInFor(const std::string& name) {
    const IndexedImage image = chequeredImage();
    const IVec2 size(image.width, image.height);
    // Through the file format, because game libraries want a file image.
    const auto box = [&] {
        return parseStudioModel(writeStudioModel(boxModel({{-4, -4, 0}, {4, 4, 8}}, image)), name, {});
    };
    Model model = name.ends_with(".spr")
                      ? spriteModel(name, {.size = size, .frames = {{{-size.x / 2, size.y / 2}, image}}})
                      : studioModel(name, box());
    model.standIn = true;
    return model;
}

}  // namespace

size_t bytesOf(const Model& model) {
    size_t bytes = 0;
    const auto add = [&](const auto&... lists) { ((bytes += lists.size() * sizeof lists[0]), ...); };
    if (const auto& sprite = model.sprite) {
        add(sprite->frames);
        for (const SpriteFrame& frame : sprite->frames) add(frame.image.indices);
    } else if (const auto& studio = model.studio) {
        for (const Bytes& file : studio->files) add(file);
        for (const StudioTexture& texture : studio->textures) add(texture.image.indices);
        for (const BodyPart& part : studio->bodyParts)
            for (const BodyVariant& variant : part.variants)
                for (const StudioMesh& mesh : variant.meshes) add(mesh.vertices, mesh.indices);
    } else {
        const Bsp& map = *model.bsp;
        add(map.entityText, map.corners, map.faces, map.lighting, map.visibility, map.nodes, map.clipNodes);
        for (const MapTexture& texture : map.textures) add(texture.image.indices);
    }
    return bytes;
}

std::vector<ModelPtr> ModelCache::loadMap(std::string_view name, std::string_view file) {
    if (file.empty()) file = name;
    const std::string key = canonicalName(file);
    const std::lock_guard lock(mutex_);
    if (const auto found = maps_.find(key); found != maps_.end()) return found->second;

    const auto bsp = readBsp(key.empty() ? std::string(file) : key);
    std::vector<ModelPtr> models;
    models.reserve(bsp->submodels.size());
    for (int i = 0; i < std::ssize(bsp->submodels); ++i) {
        models.push_back(
            std::make_shared<Model>(brushModel(i == 0 ? canonicalName(name) : fl::format("*{}", i), bsp, i)));
    }
    return maps_[key] = std::move(models);
}

ModelPtr ModelCache::load(std::string_view name) {
    std::string key = canonicalName(name);
    if (key.empty()) key = name;  // No file has such a name, but the log should show it.
    const std::lock_guard lock(mutex_);
    if (const auto found = models_.find(key); found != models_.end()) return found->second;

    try {
        if (key.ends_with(".bsp")) return loadMap(key).front();
        return models_[key] = readModel(key);
    } catch (const Error& error) {
        logWarning("{}", error.what());
        return models_[key] = std::make_shared<Model>(standInFor(key));
    }
}

std::shared_ptr<const Wad> ModelCache::loadWad(std::string_view name) {
    const std::lock_guard lock(mutex_);
    const auto [entry, added] = wads_.try_emplace(canonicalName(name));
    try {
        if (added) entry->second = std::make_shared<Wad>(files_.read(name), entry->first);
    } catch (const Error& error) {
        logWarning("{}", error.what());
    }
    return entry->second;
}

const std::vector<ModelCache::Decal>& ModelCache::loadDecals() {
    constexpr const char* kFile = "decals.wad";
    const std::lock_guard lock(mutex_);
    if (decals_) return *decals_;
    decals_.emplace();

    std::vector wads{loadWad(kFile)};
    const std::vector<FileSystem::Copy> copies = files_.copiesOf(kFile);
    for (size_t hidden = 1; hidden < copies.size(); ++hidden) {
        try {
            wads.push_back(std::make_shared<Wad>(copies[hidden].read(), copies[hidden].path));
        } catch (const Error& error) {
            logWarning("{}", error.what());
        }
    }
    std::erase(wads, nullptr);
    std::unordered_set<std::string> seen;
    for (const std::shared_ptr<const Wad>& wad : wads)
        for (const std::string& name : wad->names())
            if (seen.insert(name).second) decals_->push_back({name, wad});
    return *decals_;
}

// WADs stay: the next map wants the same ones. So do stand-ins, which would be logged again.
void ModelCache::dropUnused() {
    const std::lock_guard lock(mutex_);
    const auto unused = [](const ModelPtr& model) { return model.use_count() == 1 && !model->standIn; };
    std::erase_if(maps_,
                  [&](const auto& map) { return std::all_of(map.second.begin(), map.second.end(), unused); });
    std::erase_if(models_, [&](const auto& model) { return unused(model.second); });
}

ModelPtr ModelCache::readModel(const std::string& name) {
    if (watcher_) watcher_(name);
    Bytes file = files_.read(name);
    if (name.ends_with(".spr")) return std::make_shared<Model>(spriteModel(name, parseSprite(file, name)));
    const auto readCompanion = [this](const std::string& companion) { return files_.read(companion); };
    return std::make_shared<Model>(studioModel(name, parseStudioModel(std::move(file), name, readCompanion)));
}

std::shared_ptr<const Bsp> ModelCache::readBsp(const std::string& name) {
    if (watcher_) watcher_(name);
    auto bsp = std::make_shared<Bsp>(parseBsp(files_.read(name), name));
    fillTextures(*bsp);
    return bsp;
}

void ModelCache::fillTextures(Bsp& bsp) {
    // Maps list WADs that they never use, and some lost their list: so open none before it is needed, and
    // then try all that the game has.
    std::vector<std::string> wads = wadNames(bsp);
    const auto listed = std::ssize(wads);
    for (std::string& name : files_.list("", ".wad")) {
        if (std::count(wads.begin(), wads.begin() + listed, name) == 0) wads.push_back(std::move(name));
    }
    std::erase_if(wads, [&](const std::string& name) { return !files_.exists(name); });

    Budget texels(FileView({}, bsp.name), kMaxTexelsPerFile, "texels");
    std::vector<MapTexture*> missing;
    for (MapTexture& texture : bsp.textures) {
        texels.spend(std::ssize(texture.image.indices));
        if (texture.image.indices.empty()) missing.push_back(&texture);
    }
    for (const std::string& name : wads) {
        if (missing.empty()) return;
        const bool wasOpen = wads_.contains(name);
        const auto wad = loadWad(name);
        const auto fill = [&](MapTexture* texture) {
            texture->image = pictureIn(*wad, texture->name);
            texels.spend(std::ssize(texture->image.indices));
            return !texture->image.indices.empty();
        };
        // One texture that is nowhere must not leave every WAD of the game in memory.
        if (wad && std::erase_if(missing, fill) == 0 && !wasOpen) wads_.erase(name);
    }

    constexpr size_t kShownBytes = 400;
    for (MapTexture* texture : missing) {
        logWarning("the texture {} of {} is in no WAD; the map lists \"{}\"", texture->name, bsp.name,
                   bsp.entities[0].value("wad").substr(0, kShownBytes));
        texture->image = chequeredImage();
    }
}

}  // namespace fl::goldsrc
