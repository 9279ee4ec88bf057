#include "lambdavr/tools/bench/stages.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "core/base/error.h"
#include "goldsrc/world/trace.h"

namespace fl::bench {
namespace {

using goldsrc::Bsp;
using goldsrc::MapEntity;

constexpr size_t kSpotCount = 6;
constexpr size_t kMonsterCount = 30;

struct KnownTour {
    std::string_view map;
    size_t faces;  // Retail maps have the same names.
    std::array<Vec3, kSpotCount> spots;
};

constexpr std::array<KnownTour, 3> kKnownTours{{
    {"c0a2",
     8518,
     {{{32, 272, 12}, {1440, -128, -16}, {1536, 864, 12}, {356, -308, 4}, {1996, -232, 28}, {884, -404, 0}}}},
    {"c0a3",
     3151,
     {{{2856, -1200, -4},
       {8, -576, -4},
       {-1560, -64, 140},
       {3296, 200, -4},
       {112, -988, -4},
       {192, -1432, -4}}}},
    {"c1a0",
     8072,
     {{{184, 688, -40},
       {-352, 1296, -40},
       {320, 832, -40},
       {-248, 776, 152},
       {-64, 1088, -40},
       {-520, 1584, -40}}}},
}};

std::string fileOf(std::string_view map) {
    return fl::format("maps/{}.bsp", map);
}

Bsp readMap(const goldsrc::FileSystem& files, std::string_view map) {
    return goldsrc::parseBsp(files.read(fileOf(map)), fileOf(map));
}

Vec3 originOf(const MapEntity& entity) {
    std::string text(entity.value("origin"));
    char* rest = text.data();
    Vec3 origin;
    for (int axis = 0; axis < 3; ++axis) origin[axis] = std::strtof(rest, &rest);
    return origin;
}

std::string textOf(Vec3 point) {
    return fl::format("{} {} {}", point.x, point.y, point.z);
}

// The origin of somebody who has dropped from `point` to the floor.
std::optional<Vec3> footingBelow(const Bsp& bsp, Vec3 point) {
    const world::Trace drop =
        world::traceBrush({bsp}, world::boxOf(world::Hull::Standing), point, point - Vec3(0, 0, 256));
    return !drop.startSolid && drop.fraction < 1 ? std::optional(drop.end) : std::nullopt;
}

// Evenly among the places where the mapper has put something.
std::vector<Vec3> findSpots(const Bsp& bsp) {
    std::vector<Vec3> footings;
    for (const MapEntity& entity : bsp.entities) {
        if (entity.value("origin").empty()) continue;
        for (const float lift : {40.0f, -40.0f}) {
            const std::optional<Vec3> footing = footingBelow(bsp, originOf(entity) + Vec3(0, 0, lift));
            if (footing) footings.push_back(*footing);
        }
    }
    std::vector<Vec3> spots;
    for (size_t spot = 0; spot < kSpotCount && !footings.empty(); ++spot)
        spots.push_back(footings[spot * footings.size() / kSpotCount]);
    return spots;
}

// On a sunflower's spiral, in sight of the spot. The nearest come first.
std::vector<Vec3> footingsAround(const Bsp& bsp, Vec3 spot) {
    constexpr float kGoldenRadians = 2.39996f;
    std::vector<Vec3> footings;
    for (int seed = 6; seed < 200; ++seed) {
        const float radians = static_cast<float>(seed) * kGoldenRadians;
        const Vec2 offset =
            Vec2(std::cos(radians), std::sin(radians)) * 40.0f * std::sqrt(static_cast<float>(seed));
        const std::optional<Vec3> footing = footingBelow(bsp, spot + Vec3(offset, 24));
        if (footing && world::traceBrush({bsp}, {}, spot, *footing).fraction == 1)
            footings.push_back(*footing);
    }
    return footings;
}

// The new entities go at the end of the file, and the header's first lump points to them.
void writeMap(const goldsrc::FileSystem& files, std::string_view map, std::string_view original,
              std::span<const MapEntity> entities) {
    std::string text;
    for (const MapEntity& entity : entities) {
        text += "{\n";
        for (const auto& [key, value] : entity.pairs) text += fl::format("\"{}\" \"{}\"\n", key, value);
        text += "}\n";
    }
    Bytes file = files.read(fileOf(original));
    const std::array lump{static_cast<int32_t>(file.size()), static_cast<int32_t>(text.size())};
    std::memcpy(&file[sizeof(int32_t)], lump.data(), sizeof(lump));
    file.insert(file.end(), asBytes(text).begin(), asBytes(text).end());
    files.write(fileOf(map), file);
}

void addFight(std::vector<MapEntity>& entities, std::span<const Vec3> footings) {
    constexpr std::array kKinds{"monster_human_grunt", "monster_zombie", "monster_alien_slave",
                                "monster_houndeye"};
    for (size_t index = 0; index < kMonsterCount; ++index) {
        entities.push_back({{{"classname", "monstermaker"},
                             {"origin", textOf(footings[index] - Vec3(0, 0, 32))},
                             {"monstertype", kKinds[index % kKinds.size()]},
                             {"monstercount", "1"},
                             {"delay", "0.5"}}});
    }
    constexpr size_t kBlasts = 8;
    for (size_t index = 0; index < kBlasts; ++index) {
        const std::string name = fl::format("blast{}", index);
        entities.push_back({{{"classname", "env_explosion"},
                             {"origin", textOf(footings[index * kMonsterCount / kBlasts])},
                             {"targetname", name},
                             {"iMagnitude", "100"},
                             {"spawnflags", "3"}}});  // Harmless, and repeatable.
        entities.push_back({{{"classname", "trigger_relay"},
                             {"targetname", name},
                             {"target", fl::format("blast{}", (index + 1) % kBlasts)},
                             {"delay", "0.25"}}});
    }
    entities.push_back({{{"classname", "trigger_auto"}, {"target", "blast0"}}});
}

}  // namespace

Tours chooseTours(const goldsrc::FileSystem& files) {
    std::vector<std::pair<size_t, std::string>> bySize;
    for (const std::string& file : files.list("maps", ".bsp"))
        bySize.emplace_back(files.read(file).size(), Path(file).stem());
    std::ranges::sort(bySize, std::greater());

    Tours tours;
    for (const KnownTour& known : kKnownTours) {
        if (files.exists(fileOf(known.map)) && readMap(files, known.map).faces.size() == known.faces)
            tours.first.push_back({std::string(known.map), {known.spots.begin(), known.spots.end()}});
    }
    for (const auto& [bytes, map] : bySize) {
        if (tours.others.size() == 5) break;
        if (std::ranges::find(tours.first, map, &Tour::map) != tours.first.end()) continue;
        Tour tour{map, findSpots(readMap(files, map))};
        if (!tour.spots.empty())
            (tours.first.size() < 3 ? tours.first : tours.others).push_back(std::move(tour));
    }
    if (tours.first.empty()) fail("the game has no map to stand in; choose another with --game");
    tours.largest = bySize.front().second;
    return tours;
}

Tour stageCrowd(const goldsrc::FileSystem& files, const Tour& tour) {
    const Bsp bsp = readMap(files, tour.map);
    std::vector<MapEntity> entities = bsp.entities;
    for (int copy = 1; copy < 10; ++copy) {
        for (MapEntity entity : std::span(bsp.entities).subspan(1)) {
            // Nothing starts a copy's script, or the map's logic would run away. Nodes are no entities in
            // play.
            const std::string_view kind = entity.value("classname");
            if (kind == "trigger_auto" || kind.starts_with("info_node")) continue;
            std::erase_if(entity.pairs,
                          [](const goldsrc::KeyValue& pair) { return pair.key == "targetname"; });
            if (entity.value("classname").starts_with("monster_")) {
                const IVec2 cell(copy % 3 - 1, copy / 3 - 1);
                entity.pairs.push_back({"origin", textOf(originOf(entity) + Vec3(cell * 40 + 20, 0))});
            }
            entities.push_back(std::move(entity));
        }
    }
    const std::string map = tour.map + "-crowd";
    writeMap(files, map, tour.map, entities);
    return {map, tour.spots};
}

std::optional<Tour> stageFight(const goldsrc::FileSystem& files, std::span<const Tour> tours) {
    if (!files.exists("models/hgrunt.mdl")) return std::nullopt;
    Tour arena;
    std::vector<Vec3> footings;
    for (const Tour& tour : tours) {
        const Bsp bsp = readMap(files, tour.map);
        for (const Vec3& spot : tour.spots) {
            if (std::vector<Vec3> found = footingsAround(bsp, spot); found.size() > footings.size()) {
                footings = std::move(found);
                arena = {tour.map, std::vector(kSpotCount, spot)};
            }
        }
    }
    if (footings.size() < kMonsterCount) return std::nullopt;

    std::vector<MapEntity> entities = readMap(files, arena.map).entities;
    addFight(entities, footings);
    writeMap(files, arena.map + "-fight", arena.map, entities);
    arena.map += "-fight";
    return arena;
}

std::optional<Passage> findPassage(const goldsrc::FileSystem& files, const Tours& tours) {
    for (const Tour& tour : tours.first) {
        for (const MapEntity& entity : readMap(files, tour.map).entities) {
            if (entity.value("classname") != "trigger_changelevel" || entity.value("landmark").empty())
                continue;
            if (files.exists(fileOf(entity.value("map"))))
                return Passage{{tour.map, std::string(entity.value("map"))},
                               std::string(entity.value("landmark"))};
        }
    }
    return std::nullopt;
}

}  // namespace fl::bench
