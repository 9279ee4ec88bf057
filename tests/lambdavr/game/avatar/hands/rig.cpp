#include "rig.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "goldsrc/world/angles.h"
#include "support/places.h"

namespace fl::hands {
namespace {

bool libraryWasLoaded = false;

}  // namespace

void Rig::SetUp() {
    home = test::outputFolder();
}

void Rig::start(const Path& data, const std::string& game) {
    writeFile(home / game / "maps/stall.bsp",
              readFile(test::sourceFolder() / "tests/lambdavr/game/avatar/hands/stall.bsp", 1 << 20));
    files.emplace(data, home, game);
    models.emplace(*files);
    console.emplace([this](std::string_view name) {
        return std::string(asText(files->readIfPresent(name).value_or(Bytes{})));
    });
    server = server::makeServer(*files, *models, *console);
    client = client::makeClient(*files, *models, *console);
    hands.emplace(avatar::Surroundings{*files, *models, *console, *server, *client});
}

void Rig::startWithLibrary(const std::string& game, const std::string& library) {
    libraryWasLoaded = true;
    copy(test::gameLibraryFolder() / game, home / game, std::filesystem::copy_options::recursive);
    writeFile(home / game / "liblist.gam", asBytes(fl::format("gamedll_linux \"dlls/{}.so\"\n", library)));
    start(test::goldsrcContentFolder(), game);
}

void Rig::loadWith(std::string_view entities) {
    Bytes map = files->read("maps/stall.bsp");
    const std::string text = goldsrc::parseBsp(map, "stall").entityText.append(entities);
    const uint32_t lump[] = {static_cast<uint32_t>(map.size()), static_cast<uint32_t>(text.size())};
    std::ranges::copy(std::as_bytes(std::span(lump)), map.begin() + sizeof(uint32_t));
    map.insert(map.end(), asBytes(text).begin(), asBytes(text).end());
    const std::string name = fl::format("stall{}", ++copies_);
    files->write("maps/" + name + ".bsp", map);
    server->loadMap(name);
}

scene::Rig Rig::rig() const {
    return {player().origin - Vec3(0, 0, 36 - raisedUnits)};
}

bool Rig::play(double seconds, const std::function<bool()>& done) {
    for (long frame = std::max(std::lround(seconds / kFrameSeconds), 1L); frame > 0; --frame) {
        console->runQueued();
        sent = intent.command;
        hands->steer(intent, input, rig(), kFrameSeconds, sent);
        server->runFrame(client->finishCommand(sent, kFrameSeconds), kFrameSeconds);
        view = {.head = rig().toMap(input.head)};
        hands->follow(server->snapshot(), rig(), view);
        scene = client->update(server->snapshot(), view);
        hands->decorate(*scene);
        for (const input::Pulse& pulse : hands->takePulses()) pulses.push_back(pulse);
        if (done && done()) return true;
    }
    return false;
}

void Rig::pullTrigger(double seconds, uint16_t trigger) {
    intent.command.buttons |= trigger;
    play(seconds);
    intent.command.buttons &= ~trigger;
}

void Rig::moveHand(input::Side side, Vec3 by, double seconds) {
    const long frames = std::lround(seconds / kFrameSeconds);
    for (long frame = 0; frame < frames; ++frame) {
        input.hands[side].aim->position +=
            glm::conjugate(scene::stageToMap(0)) * by / (scene::kUnitsPerMetre * static_cast<float>(frames));
        play(kFrameSeconds);
    }
}

void Rig::standAt(Vec2 place, float floorHeight) {
    server->placePlayer({place, floorHeight + 37}, kEast);
    play(0.15);
}

void Rig::putHand(input::Side side, Vec3 inMap, Vec3 viewAngles) {
    const Quat toStage = glm::conjugate(scene::stageToMap(0));
    input.hands[side].aim = Pose{toStage * world::orientationOf(viewAngles) * scene::stageToMap(0),
                                 toStage * (inMap - rig().origin) / scene::kUnitsPerMetre};
}

std::vector<scene::StudioInstance> Rig::heldBy(scene::Holder holder) const {
    std::vector<scene::StudioInstance> held = scene->studioModels;
    std::erase_if(held, [&](const scene::StudioInstance& instance) { return instance.holder != holder; });
    return held;
}

float Rig::strongestPulse(input::Side side) const {
    float strength = 0;
    for (const input::Pulse& pulse : pulses)
        strength = std::max(strength, pulse.side == side ? pulse.strength : 0);
    return strength;
}

}  // namespace fl::hands

// Half-Life's libraries leak, so leaks are counted only in runs without them.
// NOLINTNEXTLINE(readability-identifier-naming): the sanitizer looks for this name.
extern "C" int __lsan_is_turned_off() {
    return fl::hands::libraryWasLoaded;
}
