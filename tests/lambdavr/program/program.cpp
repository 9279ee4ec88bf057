#include "program.h"

#include <algorithm>
#include <csignal>

#include <nlohmann/json.hpp>

#include "core/base/error.h"

namespace fl::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

Path statePath(const Path& home) {
    return home / "vr-dumps/vr-state.json";
}

Vec2 toVec2(const Json& list) {
    return {list.at(0).get<float>(), list.at(1).get<float>()};
}

Vec3 toVec3(const Json& list) {
    return {toVec2(list), list.at(2).get<float>()};
}

Pose toPose(const Json& pose) {
    const Json& xyzw = pose.at("orientation");
    return {Quat(xyzw.at(3).get<float>(), toVec3(xyzw)), toVec3(pose.at("position"))};
}

render::Eye toEye(const Json& eye, const char* pose) {
    const Json& fov = eye.at("fov");
    return {toPose(eye.at(pose)), {fov.at("left"), fov.at("right"), fov.at("up"), fov.at("down")}};
}

State::Menu toMenu(const Json& json) {
    State::Menu menu{json.at("page"), json.at("focus")};
    if (!json.at("cursor").is_null()) menu.cursor = toVec2(json.at("cursor"));
    for (const auto& [name, place] : json.at("items").items()) menu.items[name] = toVec2(place);
    return menu;
}

std::vector<std::string> joined(std::vector<std::string> first, const std::vector<std::string>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace

float farSideOfDoorAhead(const State& state) {
    constexpr int kReach = 1024;
    const auto doorAt = [&](int distance) {
        const Vec3 point = state.origin + state.forward() * static_cast<float>(distance);
        return std::ranges::any_of(state.entities, [&](const State::Entity& entity) {
            return entity.classname.starts_with("func_door") && entity.bounds.overlaps({point, point});
        });
    };
    for (int distance = 0; distance < kReach; ++distance) {
        if (doorAt(distance) && !doorAt(distance + 1)) return static_cast<float>(distance);
    }
    fail("no door is ahead of the player");
}

State readState(const Path& home) {
    const Json json = Json::parse(asText(readFile(statePath(home), SIZE_MAX)));
    State state{.frame = json.at("frame"),
                .time = json.at("time"),
                .map = json.at("map"),
                .origin = toVec3(json.at("player").at("origin")),
                .health = json.at("player").at("health"),
                .weapon = json.at("player").at("weapon")};
    if (const Json& client = json.at("libraries").at("client"); !client.is_null())
        state.clientLibrary = client;
    for (const Json& eye : json.at("eyes")) {
        state.eyes.push_back(toEye(eye, "pose_in_map"));
        state.eyesOnStage.push_back(toEye(eye, "pose"));
    }
    if (const Json& grip = json.at("hands").at(0).at("grip"); !grip.is_null())
        state.leftGrip = toPose(grip).position;
    for (const Json& layer : json.at("layers"))
        state.layers.push_back({layer.at("name"), toPose(layer.at("pose")), toVec2(layer.at("size"))});
    if (!json.at("menu").is_null()) state.menu = toMenu(json.at("menu"));
    for (const Json& probe : json.at("probes")) {
        state.probes.push_back({toVec2(probe.at("left")), toVec2(probe.at("right")), probe.at("depth")});
    }
    for (const Json& entity : json.at("entities")) {
        const Json& bounds = entity.at("bounds");
        state.entities.push_back(
            {entity.at("classname"), {toVec3(bounds.at(0)), toVec3(bounds.at(1))}, entity.at("health")});
    }
    for (const Json& player : json.at("players")) {
        const auto hand = [&](size_t side) {
            const Json& pose = player.at("hands").at(side);
            return pose.is_null() ? std::nullopt : std::optional(toPose(pose));
        };
        state.players.push_back(
            {player.at("name"), toVec3(player.at("origin")), toPose(player.at("head")), {hand(0), hand(1)}});
    }
    return state;
}

Image readEye(int eye) {
    return readPng(outputFolder() / fl::format("vr-dumps/vr-eye{}.png", eye));
}

State stateAt(int frame, std::vector<std::string> arguments, int eyeSize) {
    for (const char* key : {"draw_from", "dump_frame", "exit_after"})
        arguments.push_back(fl::format("--diag={}={}", key, frame));
    const Outcome outcome =
        Lambdavr(joined(std::move(arguments), {"--headless", fl::format("--diag=eye_size={}", eyeSize)}))
            .wait();
    if (outcome.exitCode != 0) fail("lambdavr exited with {}:\n{}", outcome.exitCode, outcome.output);
    return readState();
}

std::vector<std::string> halfLifeArguments(std::vector<std::string> more) {
    fs::copy(gameLibraryFolder() / "valve", outputFolder() / "valve",
             fs::copy_options::recursive | fs::copy_options::skip_existing);
    return joined(std::move(more), {"--data", goldsrcContentFolder()});
}

Lambdavr::Lambdavr(const std::vector<std::string>& arguments, const std::vector<std::string>& environment,
                   const Path& homeFolder, std::vector<std::string> program)
    : Process(joined(joined(std::move(program), {"--home", homeFolder}), arguments),
              joined({"HOME=" + outputFolder().string(), "XDG_DATA_HOME",
                      "XDG_RUNTIME_DIR=" + outputFolder().string(), "DISPLAY", "WAYLAND_DISPLAY",
                      "SDL_VIDEODRIVER", "VR_OVERRIDE=/nonexistent", "XR_RUNTIME_JSON=/nonexistent"},
                     environment)),
      home(homeFolder) {}

State Lambdavr::dump() {
    fs::remove(statePath(home));
    signal(SIGUSR1);
    eventually([&] { return fs::exists(statePath(home)) || !running(); });
    if (!fs::exists(statePath(home))) fail("lambdavr made no dump:\n{}", output());
    return readState(home);
}

State Lambdavr::dumpUntil(const std::function<bool(const State&)>& done) {
    State state;
    if (eventually([&] { return done(state = dump()); })) return state;
    fail("the game never got there; the player is at {} {} {}", state.origin.x, state.origin.y,
         state.origin.z);
}

}  // namespace fl::test
