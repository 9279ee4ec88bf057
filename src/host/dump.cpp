#include "host/dump.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/log.h"
#include "render/probes.h"

namespace fl::host {
namespace {

using Json = nlohmann::ordered_json;

Json toJson(Vec2 v) {
    return {v.x, v.y};
}

Json toJson(Vec3 v) {
    return {v.x, v.y, v.z};
}

Json toJson(const std::optional<Pose>& pose) {
    if (!pose) return nullptr;
    const Quat& q = pose->orientation;
    return {{"position", toJson(pose->position)}, {"orientation", {q.x, q.y, q.z, q.w}}};
}

Json describeEyes(const Dump& dump) {
    Json eyes = Json::array();
    for (const Dump::Eye& eye : dump.eyes) {
        const Fov& fov = eye.onStage.fov;
        eyes.push_back(
            {{"size", {eye.picture.width, eye.picture.height}},
             {"fov", {{"left", fov.left}, {"right", fov.right}, {"up", fov.up}, {"down", fov.down}}},
             {"pose", toJson(eye.onStage.pose)},
             {"pose_in_head", toJson(dump.input.head.inverse() * eye.onStage.pose)},
             {"pose_in_map", toJson(eye.inMap.pose)}});
    }
    return eyes;
}

Json describeHands(const xr::Input& input) {
    Json hands = Json::array();
    for (const xr::Hand& hand : input.hands) {
        hands.push_back(
            {{"grip", toJson(hand.grip)}, {"aim", toJson(hand.aim)}, {"stick", toJson(hand.stick)}});
    }
    return hands;
}

Json describeProbes(const Dump& dump) {
    Json probes = Json::array();
    if (dump.eyes.size() < 2) return probes;
    const Dump::Eye& left = dump.eyes[xr::Left];
    const IVec2 size(left.picture.width, left.picture.height);
    for (const render::Probe& probe :
         render::traceProbes(*dump.game.scene, left.inMap, dump.eyes[xr::Right].inMap, size)) {
        probes.push_back(
            {{"left", toJson(probe.leftPixel)}, {"right", toJson(probe.rightPixel)}, {"depth", probe.depth}});
    }
    return probes;
}

Json describeEntities(const Report& report) {
    Json entities = Json::array();
    for (const Report::Entity& entity : report.entities) {
        entities.push_back({{"index", entity.index},
                            {"classname", entity.classname},
                            {"origin", toJson(entity.origin)},
                            {"bounds", {toJson(entity.bounds.min), toJson(entity.bounds.max)}},
                            {"health", entity.health}});
    }
    return entities;
}

std::string describe(const Dump& dump) {
    const Report& report = *dump.game.report;
    const Json state{{"frame", dump.frameNumber},
                     {"time", dump.game.scene->time},
                     {"map", report.map},
                     {"state_hash", fl::format("{:016x}", report.stateHash)},
                     {"player",
                      {{"origin", toJson(report.playerOrigin)},
                       {"health", report.playerHealth},
                       {"weapon", report.playerWeapon}}},
                     {"head", toJson(dump.input.head)},
                     {"eyes", describeEyes(dump)},
                     {"hands", describeHands(dump.input)},
                     {"probes", describeProbes(dump)},
                     {"entities", describeEntities(report)}};
    // Names come from maps, and need not be UTF-8.
    return state.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Image sideBySide(const Image& left, const Image& right) {
    Image pair(left.width + right.width, left.height);
    for (int y = 0; y < pair.height; ++y) {
        std::copy_n(&left.at(0, y), left.width, &pair.at(0, y));
        std::copy_n(&right.at(0, y), right.width, &pair.at(left.width, y));
    }
    return pair;
}

}  // namespace

void writeDump(const Path& folder, const Dump& dump) {
    Path shown;
    for (size_t eye = 0; eye < dump.eyes.size(); ++eye) {
        shown = folder / fl::format("vr-eye{}.png", eye);
        writePng(shown, dump.eyes[eye].picture);
    }
    if (dump.eyes.size() == 2) {
        shown = folder / "vr-stereo.png";
        writePng(shown, sideBySide(dump.eyes[xr::Left].picture, dump.eyes[xr::Right].picture));
    }
    writeFile(folder / "vr-state.json", asBytes(describe(dump)));
    logInfo("[vr-dump] frame {}: {}", dump.frameNumber, shown.string());
}

}  // namespace fl::host
