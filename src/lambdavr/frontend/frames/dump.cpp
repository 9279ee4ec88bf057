#include "lambdavr/frontend/frames/dump.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/frontend/render/probes.h"

namespace fl::frontend {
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

Json orNull(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json describeEyes(const Dump& dump, IVec2 size) {
    Json eyes = Json::array();
    for (const Dump::Eye& eye : dump.eyes) {
        const Fov& fov = eye.onStage.fov;
        eyes.push_back(
            {{"size", {size.x, size.y}},
             {"fov", {{"left", fov.left}, {"right", fov.right}, {"up", fov.up}, {"down", fov.down}}},
             {"pose", toJson(eye.onStage.pose)},
             {"pose_in_head", toJson(dump.input.head.inverse() * eye.onStage.pose)},
             {"pose_in_map", toJson(eye.inMap.pose)}});
    }
    return eyes;
}

Json describeHands(const input::Input& input) {
    Json hands = Json::array();
    for (const input::Hand& hand : input.hands) {
        hands.push_back(
            {{"grip", toJson(hand.grip)}, {"aim", toJson(hand.aim)}, {"stick", toJson(hand.stick)}});
    }
    return hands;
}

Json describeProbes(const Dump& dump, IVec2 size) {
    Json probes = Json::array();
    if (dump.eyes.size() < 2) return probes;
    const Dump::Eye& left = dump.eyes[input::Left];
    for (const render::Probe& probe :
         render::traceProbes(*dump.game.scene, left.inMap, dump.eyes[input::Right].inMap, size)) {
        probes.push_back(
            {{"left", toJson(probe.leftPixel)}, {"right", toJson(probe.rightPixel)}, {"depth", probe.depth}});
    }
    return probes;
}

Json describeEntities(const link::Report& report) {
    Json entities = Json::array();
    for (const link::Report::Entity& entity : report.entities) {
        entities.push_back({{"index", entity.index},
                            {"classname", entity.classname},
                            {"origin", toJson(entity.origin)},
                            {"bounds", {toJson(entity.bounds.min), toJson(entity.bounds.max)}},
                            {"health", entity.health}});
    }
    return entities;
}

Json describePlayers(const link::Report& report) {
    Json players = Json::array();
    for (const link::Report::Player& player : report.players) {
        players.push_back({{"slot", player.slot},
                           {"name", player.name},
                           {"origin", toJson(player.origin)},
                           {"head", toJson(player.head)},
                           {"hands", Json::array({toJson(player.hands[input::Left]),
                                                  toJson(player.hands[input::Right])})}});
    }
    return players;
}

Json describeLayers(const Dump& dump) {
    Json layers = Json::array();
    for (const Layer& layer : dump.layers)
        layers.push_back(
            {{"name", layer.name()}, {"pose", toJson(layer.pose)}, {"size", toJson(layer.metres)}});
    return layers;
}

Json describeInset(const std::optional<render::Inset>& inset) {
    if (!inset) return nullptr;
    const auto [left, right] = inset->corners;
    return {{"full_size", {inset->fullSize.width, inset->fullSize.height}},
            {"size", {inset->size.width, inset->size.height}},
            {"corners", {{left.x, left.y}, {right.x, right.y}}}};
}

Json describeLaser(const std::optional<Laser>& laser) {
    if (!laser) return nullptr;
    return {{"beam_origin", toJson(laser->origin)},
            {"beam_end", toJson(laser->end)},
            {"pointer", laser->pointer ? toJson(*laser->pointer) : Json()}};
}

Json describeMenu(const menu::Panel* panel) {
    if (panel == nullptr) return nullptr;
    const Vec2 size(menu::kPanelWidth, menu::kPanelHeight);
    Json items = Json::object();
    for (const menu::Item& item : panel->items) items[item.name] = toJson(item.rect.centre() / size);
    return {{"page", panel->page},
            {"focus", panel->focus},
            {"cursor", panel->cursor ? toJson(*panel->cursor / size) : Json()},
            {"items", items}};
}

std::string describe(const Dump& dump, IVec2 size) {
    const link::Report& report = *dump.game.report;
    const Json state{
        {"frame", dump.frameNumber},
        {"time", dump.game.scene ? dump.game.scene->time : 0},
        {"map", report.map},
        {"state_hash", fl::format("{:016x}", report.stateHash)},
        {"player",
         {{"origin", toJson(report.playerOrigin)},
          {"health", report.playerHealth},
          {"weapon", report.playerWeapon}}},
        {"players", describePlayers(report)},
        {"prediction", {{"frames", report.prediction.frames}, {"corrected", report.prediction.corrected}}},
        {"libraries",
         {{"server", orNull(dump.game.serverLibrary)}, {"client", orNull(dump.game.clientLibrary)}}},
        {"head", toJson(dump.input.head)},
        {"eyes", describeEyes(dump, size)},
        {"inset", describeInset(dump.inset)},
        {"hands", describeHands(dump.input)},
        {"layers", describeLayers(dump)},
        {"laser", describeLaser(dump.laser)},
        {"menu", describeMenu(dump.game.panel.get())},
        {"probes", describeProbes(dump, size)},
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

double percentNotBlack(const Image& picture) {
    const auto black = std::ranges::count(picture.pixels, Rgba8{0, 0, 0, 255});
    return 100 - 100.0 * static_cast<double>(black) / static_cast<double>(picture.pixels.size());
}

// `layers` is premultiplied.
void layOver(Image& picture, const Image& layers, bool hidesPicture) {
    for (size_t index = 0; Rgba8 & pixel : picture.pixels) {
        const Rgba8 over = layers.pixels[index++];
        const int kept = hidesPicture ? 0 : 255 - over.a;
        const auto blend = [kept](int below, int above) {
            return static_cast<uint8_t>(std::min(above + (below * kept + 127) / 255, 255));
        };
        pixel = {blend(pixel.r, over.r), blend(pixel.g, over.g), blend(pixel.b, over.b), 255};
    }
}

void writeDump(const Path& folder, const Dump& dump) {
    IVec2 size;
    std::vector<Image> seen;
    for (size_t eye = 0; eye < dump.eyes.size(); ++eye) {
        Image picture = dump.eyes[eye].picture();
        size = {picture.width, picture.height};
        logInfo("[vr-dump] eye {}: {}x{}, {:.1f} % not black", eye, size.x, size.y, percentNotBlack(picture));
        writePng(folder / fl::format("vr-eye{}.png", eye), picture);
        const Path insetFile = folder / fl::format("vr-inset{}.png", eye);
        if (dump.inset) {
            const Image sharp = dump.eyes[eye].inset();
            writePng(insetFile, sharp);
            picture = render::composeInset(*dump.inset, eye, picture, sharp);
        } else {
            std::error_code ignored;
            std::filesystem::remove(insetFile, ignored);  // An earlier dump's.
        }
        if (dump.eyes[eye].layers) layOver(picture, dump.eyes[eye].layers(), replacesEyes(dump.layers));
        seen.push_back(std::move(picture));
    }
    const bool stereo = dump.eyes.size() == 2;
    const Path state = folder / "vr-state.json";
    const Path shown = seen.empty() ? state : folder / (stereo ? "vr-stereo.png" : "vr-window.png");
    if (!seen.empty())
        writePng(shown, stereo ? sideBySide(seen[input::Left], seen[input::Right]) : seen.front());
    writeFile(state, asBytes(describe(dump, size)));
    logInfo("[vr-dump] frame {}: {}", dump.frameNumber, shown.string());
}

}  // namespace

void DumpWriter::write(Dump dump) {
    finish();
    writing_ = std::async(std::launch::async, [this, dump = std::move(dump)]() mutable {
        try {
            writeDump(folder_, std::exchange(dump, {}));  // The future would keep its pictures.
            return true;
        } catch (const Error& error) {
            logError("{}", error.what());
            return false;
        }
    });
}

}  // namespace fl::frontend
