#include "glassd/daemon/status.h"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>
#include <unistd.h>

namespace fl::glassd {
namespace {

using Json = nlohmann::ordered_json;

// Glass Shell withholds a field whose cap is missing, so a cap is listed only if its field has its effect.
constexpr std::array kCaps{"plates",   "holes",     "tint",   "masks",   "coverDz", "none",      "offset",
                           "dim",      "scaleFrom", "unitM",  "roomDim", "dimSlab", "holeEdges", "morph",
                           "appearAt", "armed",     "exitAt", "tune",    "stereo"};

double rounded(double value, int decimals) {
    const double unit = std::pow(10.0, decimals);
    return std::round(value * unit) / unit;
}

Json uvOf(const glass::TexelRect& rect, const glass::Layout& layout) {
    const auto share = [](int texels, int of) { return rounded(static_cast<double>(texels) / of, 6); };
    const IVec2 size = layout.bufferSize();
    return {share(rect.corner.x, size.x), share(rect.corner.y, size.y), share(rect.end().x, size.x),
            share(rect.end().y, size.y)};
}

void listSome(Json& surface, const char* key, const std::vector<std::string>& ids) {
    constexpr size_t kMaxListed = 32;
    for (const std::string& id : std::span(ids).first(std::min(ids.size(), kMaxListed)))
        surface[key].push_back(id);
}

Json viewOf(const glass::Quad& quad, IVec2 size, const Pose& head) {
    const Vec3 centre = head.inverse() * quad.at(Vec2(size) / 2.0f);
    const float offGaze = std::atan2(glm::length(Vec2(centre)), -centre.z);
    return {{"offDeg", rounded(glm::degrees(offGaze), 1)}, {"distM", rounded(glm::length(centre), 3)}};
}

Json surfaceJson(const Scene& scene, size_t index, const Status& status) {
    const glass::LiveSurface& live = scene.liveGlass.surfaces()[index];
    const SurfaceSource& source = scene.spec.sources[index];
    const Placement& placement = scene.placements.at(index);
    const glass::Surface& surface = live.description();
    const glass::Layout& layout = live.layout();
    Json json{
        {"key", status.keyPrefix + safeName(surface.name)},
        // Glass Shell multiplies a cell's UV by this to check its size, so in stereo it counts both eyes.
        {"texW", layout.bufferSize().x},
        {"texH", layout.size.y},
        {"backdrop", uvOf({{}, layout.backdrop}, layout)},
        {"backdropScale", rounded(static_cast<double>(layout.backdrop.x) / surface.size.x, 6)},
        {"cover", surface.shapes.size()},
        {"geometry", placement.source},
        {"plates", Json::array()},
        {"slabs", Json::object()}};
    if (layout.eyes == 2) {
        json["stereo"] = true;
        json["crop"] = {rounded(surface.crop.x, 6), rounded(surface.crop.y, 6)};
    }
    for (const glass::Plate& plate : surface.plates) json["plates"].push_back(plate.id);

    size_t holes = 0;
    for (const glass::Slab& slab : surface.slabs) {
        if (const glass::Atlas::Cell* cell = live.atlas().find(slab.id)) {
            json["slabs"][slab.id] = uvOf(layout.cellIn(0, cell->rect), layout);
            holes += slab.hole ? 1 : 0;
        }
    }
    const std::vector<std::string>& dropped = live.lastPacking().dropped;
    listSome(json, "dropped", dropped);
    listSome(json, "droppedPlates", source.droppedPlates);
    json["counts"] = {{"shapes", surface.shapes.size()},
                      {"plates", surface.plates.size()},
                      {"slabs", surface.slabs.size() - dropped.size()},
                      {"holes", holes},
                      {"dropped", dropped.size()},
                      {"droppedPlates", source.droppedPlates.size()}};
    if (placement.source != "none") json["view"] = viewOf(placement.quad, surface.size, scene.head);
    return json;
}

}  // namespace

std::string statusJson(const Status& status, const Scene& scene) {
    const glass::Look look = scene.liveGlass.look(status.now.seconds);
    Json json{{"version", 3},
              {"seq", scene.spec.sequence},
              {"pid", ::getpid()},
              {"updated", rounded(status.now.epoch, 3)},
              {"healthy", status.healthy && !status.exiting},
              {"fps", status.exiting ? 0 : rounded(status.framesPerSecond, 1)},
              {"gpu_ms", rounded(status.gpuMs, 3)},
              {"frames", status.frames},
              {"dashboard", status.dashboard},
              {"last_submit_s", rounded(status.secondsSinceSubmit, 2)},
              {"room_ms", rounded(status.roomMs, 3)},
              {"room_updates", status.roomUpdates},
              {"feed", status.feed},
              {"feed_source", status.feedSource},
              {"caps", kCaps},
              {"tune",
               {{"dial", rounded(look.dial, 3)},
                {"refract", rounded(look.refract, 3)},
                {"frost", rounded(look.frost, 3)},
                {"light", rounded(look.light, 3)},
                {"hueK", rounded(look.hueStrength, 3)}}},
              {"surfaces", Json::object()}};
    if (status.exiting) json["exiting"] = true;
    for (size_t index = 0; const glass::LiveSurface& live : scene.liveGlass.surfaces())
        json["surfaces"][live.description().name] = surfaceJson(scene, index++, status);
    // An id that was cut may end in half a character.
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace fl::glassd
