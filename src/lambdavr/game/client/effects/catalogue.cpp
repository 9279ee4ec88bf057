#include "lambdavr/game/client/effects/catalogue.h"

#include <utility>

namespace fl::effects::inline FL_WIDTH {
namespace {

// White, with the opacity that `opacityAt` gives for a distance from the middle, where 1 is the edge.
goldsrc::SpriteFrame roundFrame(int side, float (*opacityAt)(float)) {
    goldsrc::IndexedImage image{.width = side, .height = side};
    image.palette.back() = {255, 255, 255};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float reach = glm::length((Vec2(x, y) + 0.5f) * (2.0f / static_cast<float>(side)) - 1.0f);
            image.indices.push_back(static_cast<uint8_t>(glm::clamp(opacityAt(reach), 0.0f, 1.0f) * 255));
        }
    }
    return {{-side / 2, side / 2}, std::move(image)};
}

goldsrc::Sprite shapesSprite() {
    constexpr int kSide = 16;
    return {
        .blend = goldsrc::SpriteBlend::IndexAlpha,
        .size = IVec2(kSide),
        .frames = {roundFrame(kSide, [](float) { return 1.0f; }),
                   roundFrame(kSide, [](float reach) { return (1 - reach) * 2.5f; }),
                   roundFrame(kSide, [](float reach) { return 1 - glm::smoothstep(0.15f, 0.93f, reach); })}};
}

goldsrc::Sprite plainGlow() {
    constexpr int kSide = 64;
    const auto falloff = [](float reach) { return reach < 1 ? (1 - reach) * (1 - reach) * 1.5f : 0; };
    return {.blend = goldsrc::SpriteBlend::IndexAlpha,
            .size = IVec2(kSide),
            .frames = {roundFrame(kSide, falloff)}};
}

// Mods that scale their HUD read frames' sizes from these.
libraries::SharedPtr<std::byte> recordsOf(const goldsrc::Sprite& sprite) {
    const size_t count = sprite.frames.size();
    auto records = libraries::makeShared<std::byte>(
        sizeof(abi::SpriteHeader) + count * (sizeof(abi::SpriteFrameEntry) + sizeof(abi::SpriteFrame)));
    auto* header = new (records.get())
        abi::SpriteHeader{static_cast<int16_t>(sprite.facing), static_cast<int16_t>(sprite.blend),
                          sprite.size, static_cast<int32_t>(count)};
    auto* entry = reinterpret_cast<abi::SpriteFrameEntry*>(header + 1);
    auto* record = reinterpret_cast<abi::SpriteFrame*>(entry + count);
    for (const goldsrc::SpriteFrame& frame : sprite.frames) {
        const IVec2 size(frame.image.width, frame.image.height);
        const Vec2 first(frame.topLeft);
        const Vec2 last = first + Vec2(size.x, -size.y);
        *record = {size, first.y, last.y, first.x, last.x};
        *entry++ = {.frame = record++};
    }
    return records;
}

}  // namespace

Catalogue::Catalogue(const goldsrc::FileSystem& files, goldsrc::ModelCache& cache)
    : files_(files), cache_(cache), shapes_(adopt(shapesSprite())), glow_(adopt(plainGlow())) {}

const abi::Model* Catalogue::enter(Entries& entries, const goldsrc::Model& source) {
    Entry& entry = entries[&source];
    if (std::exchange(entry.source, &source) != nullptr) return &entry;
    source.name.copy(entry.name, sizeof entry.name - 1);
    entry.frameCount = source.frameCount;
    entry.bounds = source.bounds;
    entry.radius = glm::length(glm::max(-source.bounds.min, source.bounds.max));
    if (source.sprite) {
        entry.type = abi::ModelType::Sprite;
        entry.spriteRecords = recordsOf(*source.sprite);
        entry.file = entry.spriteRecords.get();
    } else if (source.studio) {
        entry.type = abi::ModelType::Studio;
        entry.flags = source.studio->flags;
        entry.lent = libraries::Loan(asText(source.studio->files.front()));
        entry.file = entry.lent.data();
    } else if (source.submodel == 0) {
        entry.lent = libraries::Loan(source.bsp->entityText);
        entry.entityText = entry.lent.data();
    }
    return &entry;
}

void Catalogue::extendLevel(std::span<const goldsrc::Model* const> models) {
    for (const goldsrc::Model* model : models.subspan(byIndex_.size())) {
        if (model != nullptr) indices_.try_emplace(model->name, static_cast<int>(byIndex_.size()));
        byIndex_.push_back(model != nullptr ? enter(levelEntries_, *model) : nullptr);
    }
}

void Catalogue::clearLevel() {
    levelEntries_.clear();
    byIndex_.clear();
    indices_.clear();
}

const abi::Model* Catalogue::byIndex(int index) const {
    return static_cast<size_t>(index) < byIndex_.size() ? byIndex_[index] : nullptr;
}

int Catalogue::indexOf(std::string_view name) const {
    const auto found = indices_.find(goldsrc::canonicalName(name));
    return found != indices_.end() ? found->second : 0;
}

const abi::Model* Catalogue::load(std::string_view name) {
    return files_.exists(name) ? keep(cache_.load(name)) : nullptr;
}

const abi::Model* Catalogue::keep(const goldsrc::ModelPtr& model) {
    if (!ownEntries_.contains(model.get())) own_.push_back(model);
    return enter(ownEntries_, *model);
}

const abi::Model* Catalogue::adopt(goldsrc::Sprite sprite) {
    const auto frameCount = static_cast<int>(sprite.frames.size());
    own_.push_back(std::make_shared<goldsrc::Model>(
        goldsrc::Model{.frameCount = frameCount,
                       .generated = true,
                       .sprite = std::make_unique<goldsrc::Sprite>(std::move(sprite))}));
    return enter(ownEntries_, *own_.back());
}

const goldsrc::Model* Catalogue::sourceOf(const abi::Model* model) {
    return model != nullptr ? static_cast<const Entry*>(model)->source : nullptr;
}

scene::Picture Catalogue::pictureOf(const abi::Model* model, int frame) {
    const goldsrc::Model* source = sourceOf(model);
    if (source == nullptr || !source->sprite) return {};
    return {source, static_cast<int>(static_cast<unsigned>(frame) % source->sprite->frames.size())};
}

}  // namespace fl::effects::inline FL_WIDTH
