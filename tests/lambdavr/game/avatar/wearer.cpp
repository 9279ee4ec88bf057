#include "wearer.h"

#include <algorithm>
#include <cmath>

#include "support/places.h"

namespace fl::test {

Pose poseAt(Vec3 position, float yawDegrees, float pitchDegrees) {
    return {glm::angleAxis(glm::radians(yawDegrees), Vec3(0, 1, 0)) *
                glm::angleAxis(glm::radians(pitchDegrees), Vec3(1, 0, 0)),
            position};
}

testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance) {
    if (glm::distance(actual, expected) < tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is " << actual.x << " " << actual.y << " " << actual.z;
}

void Wearer::wear(Game game) {
    if (game == Game::HalfLife) {
        HalfLife::SetUp();
        if (IsSkipped()) return;
    } else {
        files.emplace(buildFolder() / "share/framelight", outputFolder(), "range");
        models.emplace(*files);
        console.emplace([](std::string_view) { return std::nullopt; });
        server = server::makeServer(*files, *models, *console);
    }
    client = client::makeClient(*files, *models, *console);
    avatar.emplace(avatar::Surroundings{*files, *models, *console, *server, *client}, 0.0f);
    server->loadMap(game == Game::Range ? "range" : "movers");
    placeHand(input::Left, poseAt({-0.3f, 1.3f, -0.3f}));
    placeHand(input::Right, poseAt({0.3f, 1.3f, -0.3f}));
    live(0.2);
}

void Wearer::standAt(Vec3 feet, float yawDegrees) {
    server->placePlayer(feet + Vec3(0, 0, ducked() ? 19 : 37), Vec3(0, yawDegrees, 0));
    live(0.4);
}

void Wearer::frame() {
    const double seconds = 1 / hertz;
    const std::optional<server::Request> request = server->takeRequest();
    if (request && request->kind == server::Request::Kind::ChangeLevel)
        server->changeLevel(request->map, request->landmark);
    if (request && request->kind == server::Request::Kind::Reload) server->loadMap(request->map);

    const avatar::Intent intent = avatar->read(input, seconds, false);
    server->runFrame(client->finishCommand(avatar->steer(intent, seconds), seconds), seconds);
    scene = client->update(server->snapshot(), avatar->follow(server->snapshot(), seconds));
    avatar->decorate(*scene);
}

bool Wearer::live(double seconds, const std::function<bool()>& done) {
    for (long frames = std::lround(seconds * hertz); frames > 0; --frames) {
        frame();
        if (done && done()) return true;
    }
    return false;
}

void Wearer::press(input::Button button, double seconds) {
    const input::Buttons before = input.buttons;
    input.buttons.hold(button);
    live(seconds);
    input.buttons = before;
    frame();
}

void Wearer::moveBy(Vec3 metres) {
    const int frames = static_cast<int>(std::ceil(glm::length(metres) * hertz));
    const Vec3 step = metres / static_cast<float>(frames);
    for (int count = 0; count < frames; ++count) {
        input.head.position += step;
        for (const input::Side side : {input::Left, input::Right})
            placeHand(side, Pose{.position = step} * *input.hands[side].aim);
        frame();
    }
}

void Wearer::aimTeleport(float yawDegrees, float pitchDegrees) {
    console->run("vr_teleport 1");
    placeHand(input::Left, poseAt(input.head.position + Vec3(0, -0.3f, 0), yawDegrees, pitchDegrees));
    moveStick() = {0, 1};
    live(0.05);
}

void Wearer::teleport(float yawDegrees, float pitchDegrees) {
    aimTeleport(yawDegrees, pitchDegrees);
    moveStick() = {};
    frame();
}

void Wearer::expectSteadyRide(double seconds) {
    const auto aboveLift = [&] {
        const protocol::Snapshot& snapshot = server->snapshot();
        const auto lift =
            std::ranges::find(snapshot.entities, player().groundEntity, &abi::EntityState::index);
        for (const scene::BrushInstance& drawn : scene->brushes) {
            if (lift != snapshot.entities.end() &&
                drawn.model->name == snapshot.level->models[lift->modelIndex])
                return eye().z - drawn.pose.position.z;
        }
        return NAN;
    };
    const float height = aboveLift();
    float last = eye().z;
    frame();
    const float rise = eye().z - last;
    EXPECT_GT(rise, 0.3f);
    last = eye().z;
    live(seconds, [&] {
        EXPECT_NEAR(eye().z - last, rise, 0.005f);
        last = eye().z;
        EXPECT_NEAR(aboveLift(), height, 0.005f);
        return HasFailure();
    });
}

}  // namespace fl::test
