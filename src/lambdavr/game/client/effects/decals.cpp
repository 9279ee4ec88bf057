#include "lambdavr/game/client/effects/decals.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/parse.h"
#include "goldsrc/world/angles.h"

namespace fl::effects::inline FL_WIDTH {
namespace {

// A decal goes onto every face whose plane is this near.
constexpr float kReachUnits = 4;

// Far more than a large sign on a finely cut floor takes. A map could make either endless.
constexpr size_t kMaxPiecesOfOne = 256;
constexpr int kMaxStepsForOne = 1 << 16;  // Nodes and corners looked at.

struct Vertex {
    Vec3 point;
    Vec2 uv;
};

// Keeps the part where `inside` is not negative.
void clip(std::vector<Vertex>& polygon, float (*inside)(Vec2)) {
    std::vector<Vertex> kept;
    for (size_t index = 0; index < polygon.size(); ++index) {
        const Vertex& from = polygon[index];
        const Vertex& to = polygon[(index + 1) % polygon.size()];
        const float fromDepth = inside(from.uv);
        const float toDepth = inside(to.uv);
        if (fromDepth >= 0) kept.push_back(from);
        if (fromDepth * toDepth >= 0) continue;
        const float share = fromDepth / (fromDepth - toDepth);
        kept.push_back({glm::mix(from.point, to.point, share), glm::mix(from.uv, to.uv, share)});
    }
    polygon = std::move(kept);
}

// As in GoldSrc, a decal takes its direction and scale from the face's texture.
struct Projection {
    const goldsrc::Bsp& bsp;
    scene::Picture picture;
    int submodel;
    Vec3 origin;
    scene::DecalPieces pieces{};
    int steps = 0;

    bool isFull() const { return pieces.size() == kMaxPiecesOfOne || steps > kMaxStepsForOne; }

    void onFace(int index) {
        const goldsrc::Face& face = bsp.faces[index];
        steps += 1 + face.cornerCount;
        const goldsrc::MapTexture& texture = bsp.textureOf(face);
        if (texture.kind != goldsrc::TextureKind::Plain || texture.name.starts_with("scroll")) return;

        const goldsrc::TextureMapping& mapping = bsp.mappings[face.mapping];
        const Vec2 size(picture.image().width, picture.image().height);
        std::vector<Vertex> polygon;
        for (const Vec3& corner : bsp.cornersOf(face))
            polygon.push_back({corner, (mapping.texelAt(corner) - mapping.texelAt(origin)) / size + 0.5f});
        clip(polygon, [](Vec2 uv) { return uv.x; });
        clip(polygon, [](Vec2 uv) { return uv.y; });
        clip(polygon, [](Vec2 uv) { return 1 - uv.x; });
        clip(polygon, [](Vec2 uv) { return 1 - uv.y; });

        for (size_t first = 1; first + 1 < polygon.size() && pieces.size() < kMaxPiecesOfOne; first += 2) {
            scene::DecalPiece& piece = pieces.emplace_back(scene::DecalPiece{picture, submodel, index});
            const std::array<size_t, 4> fan{0, first, first + 1, std::min(first + 2, polygon.size() - 1)};
            for (size_t corner = 0; corner < fan.size(); ++corner) {
                piece.points[corner] = polygon[fan[corner]].point;
                piece.uvs[corner] = polygon[fan[corner]].uv;
            }
        }
    }

    void below(int index) {
        constexpr float kLargestRadius = 512;
        if (index < 0 || isFull()) return;
        ++steps;
        const goldsrc::Node& node = bsp.nodes[index];
        const float height = node.plane.heightOf(origin);
        if (std::abs(height) < kReachUnits) {
            for (int face = 0; face < node.faceCount && !isFull(); ++face) onFace(node.firstFace + face);
        }
        if (height > -kLargestRadius) below(node.children[0]);
        if (height < kLargestRadius) below(node.children[1]);
    }
};

// By submodel: where the map puts the entity that has it.
std::vector<Vec3> spawnOriginsOf(const goldsrc::Bsp& bsp) {
    std::vector<Vec3> origins(bsp.submodels.size());
    for (const goldsrc::MapEntity& entity : bsp.entities) {
        const std::string_view model = entity.value("model");
        const size_t submodel = model.starts_with('*') ? parseNumber<size_t>(model.substr(1)).value_or(0) : 0;
        if (submodel == 0 || submodel >= origins.size()) continue;
        std::string_view rest = trim(entity.value("origin"));
        for (int axis = 0; axis < 3; ++axis) {
            const auto [number, others] = splitOnce(rest, ' ');
            origins[submodel][axis] = parseNumber<float>(number).value_or(0);
            rest = others;
        }
    }
    return origins;
}

// Null unless it is part of the level's map.
const goldsrc::Model* surfaceOf(const ClientWorld& world, const abi::Model* model) {
    const goldsrc::Model* source = Catalogue::sourceOf(model);
    return source != nullptr && source->bsp.get() == &world.map() ? source : nullptr;
}

}  // namespace

Decals::Decals(ClientWorld& world, goldsrc::ModelCache& cache) : world_(world) {
    const std::vector<goldsrc::ModelCache::Decal>& decals = cache.loadDecals();
    for (const goldsrc::ModelCache::Decal& decal : decals) names_.push_back(decal.name);
    pictures_.resize(names_.size());

    // Most are one colour with an opacity. Those whose last colour is blue are pictures with holes.
    std::array<goldsrc::Sprite, 2> sprites{
        {{.blend = goldsrc::SpriteBlend::IndexAlpha}, {.blend = goldsrc::SpriteBlend::AlphaTest}}};
    std::array<std::vector<size_t>, 2> numbers;
    for (size_t number = 0; number < names_.size(); ++number) {
        try {
            goldsrc::IndexedImage image = *decals[number].wad->find(names_[number]);
            const bool masked = image.palette.back() == goldsrc::Rgb8{0, 0, 255};
            sprites[masked].frames.push_back({{}, std::move(image)});
            numbers[masked].push_back(number);
        } catch (const Error& error) {
            logWarning("{}", error.what());
        }
    }
    for (size_t kind = 0; kind < sprites.size(); ++kind) {
        if (numbers[kind].empty()) continue;
        const abi::Model* model = world.models.adopt(std::move(sprites[kind]));
        for (int frame = 0; const size_t number : numbers[kind])
            pictures_[number] = Catalogue::pictureOf(model, frame++);
    }
}

int Decals::find(std::string_view name) const {
    const auto found = std::ranges::find(names_, toLower(name));
    return found != names_.end() ? static_cast<int>(found - names_.begin()) : -1;
}

Vec3 Decals::spawnOriginOf(int submodel) {
    if (spawnOrigins_.empty()) spawnOrigins_ = spawnOriginsOf(world_.map());
    return spawnOrigins_[submodel];
}

bool Decals::add(int number, DecalRecord record, bool fromServer) {
    if (static_cast<size_t>(number) >= pictures_.size() || pictures_[number].sprite == nullptr) return false;
    const goldsrc::Bsp& bsp = world_.map();
    if (static_cast<size_t>(record.submodel) >= bsp.submodels.size()) return false;
    if (!record.permanent && limit_ == 0) return false;

    Projection projection{bsp, pictures_[number], record.submodel, record.origin};
    projection.below(bsp.submodels[record.submodel].roots[0]);
    if (projection.pieces.empty()) return false;

    record.name = names_[number];
    Decal decal{number, std::move(record), fromServer, std::move(projection.pieces)};
    makeRoomFor(decal);
    if (decals_.size() < kMaxDecals) decals_.push_back(std::move(decal));
    published_ = nullptr;
    return true;
}

// A heap of decals on one spot would cost its pixels many times over, and look like a few.
void Decals::makeRoomFor(const Decal& decal) {
    constexpr int kMostOnOneSpot = 4;
    const int width = pictures_[decal.number].image().width;
    const auto fleeting = [](const Decal& other) { return !other.record.permanent; };
    const auto covered = [&](const Decal& other) {
        return fleeting(other) && other.record.submodel == decal.record.submodel &&
               pictures_[other.number].image().width <= width &&
               glm::distance(other.record.origin, decal.record.origin) < static_cast<float>(width) / 4;
    };
    if (std::ranges::count_if(decals_, covered) >= kMostOnOneSpot) {
        decals_.erase(std::ranges::find_if(decals_, covered));
    } else if (const auto oldest = std::ranges::find_if(decals_, fleeting);
               oldest != decals_.end() && decals_.size() >= limit_) {
        decals_.erase(oldest);
    }
}

void Decals::place(int decal, int entity, Vec3 origin, bool permanent) {
    const abi::ClientEntity* target = world_.entity(entity);
    const goldsrc::Model* surface =
        target != nullptr && target->model != nullptr ? surfaceOf(world_, target->model) : nullptr;
    if (surface == nullptr) return;
    const world::Placement placement{target->current.origin, target->current.angles};
    add(decal, {{}, placement.toLocal(origin), surface->submodel, entity, permanent}, false);
}

void Decals::placeStatic(const protocol::StaticDecal& decal) {
    const goldsrc::Model* surface =
        surfaceOf(world_, world_.models.byIndex(decal.entity != 0 ? decal.modelIndex : 1));
    if (surface == nullptr) return;
    const Vec3 origin = decal.origin - spawnOriginOf(surface->submodel);
    add(decal.decal, {{}, origin, surface->submodel, decal.entity, true}, true);
}

void Decals::remove(int decal) {
    std::erase_if(decals_, [&](const Decal& one) { return one.number == decal && !one.record.permanent; });
    published_ = nullptr;
}

std::vector<DecalRecord> Decals::records() const {
    std::vector<DecalRecord> records;
    for (const Decal& decal : decals_) {
        if (!decal.fromServer) records.push_back(decal.record);
    }
    return records;
}

void Decals::restore(const DecalRecord& record) {
    // One that went to the next map and came back is here already.
    const auto same = [&](const Decal& other) {
        return other.record.submodel == record.submodel && other.record.name == record.name &&
               glm::distance(other.record.origin, record.origin) < 0.1f;
    };
    if (std::ranges::none_of(decals_, same)) add(find(record.name), record, false);
}

void Decals::carryOver(DecalRecord record, Vec3 offset) {
    if (record.submodel != 0) return arrivals_.push_back({std::move(record), offset});
    record.origin += offset;
    restore(record);
}

// A model built round an origin brush has the same frame in both maps. Any other has moved with the map.
void Decals::settleArrivals() {
    std::erase_if(arrivals_, [&](const Arrival& arrival) {
        const abi::ClientEntity* target = world_.entity(arrival.record.entity);
        if (target == nullptr) return true;
        if (!world_.isPresent(*target)) return false;
        const goldsrc::Model* surface = surfaceOf(world_, target->model);
        if (surface == nullptr) return true;
        DecalRecord record = arrival.record;
        record.submodel = surface->submodel;
        if (spawnOriginOf(surface->submodel) == Vec3(0)) record.origin += arrival.offset;
        restore(record);
        return true;
    });
}

std::shared_ptr<const scene::DecalPieces> Decals::pieces() {
    settleArrivals();
    if (published_) return published_;

    // Pictures of one size are one draw. The small ones go over the large: holes over blood.
    std::vector<size_t> order(decals_.size());
    std::iota(order.begin(), order.end(), size_t{0});
    std::ranges::sort(order, {}, [&](size_t place) {
        const scene::Picture& picture = pictures_[decals_[place].number];
        return std::tuple(decals_[place].record.submodel, -picture.image().width, -picture.image().height,
                          picture.sprite->sprite->blend, place);
    });
    scene::DecalPieces pieces;
    for (const size_t place : order)
        pieces.insert(pieces.end(), decals_[place].pieces.begin(), decals_[place].pieces.end());
    return published_ = std::make_shared<scene::DecalPieces>(std::move(pieces));
}

void Decals::clear() {
    decals_.clear();
    arrivals_.clear();
    spawnOrigins_.clear();
    published_ = nullptr;
}

}  // namespace fl::effects::inline FL_WIDTH
