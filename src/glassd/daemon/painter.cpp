#include "glassd/daemon/painter.h"

#include <algorithm>

#include "glassd/daemon/dumps.h"
#include "glassd/daemon/process.h"

namespace fl::glassd {
namespace {

// At the window's distance this shifts the room by a seventh of a texel of its map.
constexpr float kMovedMetres = 0.001f;

// The picture depends on where the eyes are, and not on where they look.
bool moved(const glass::Viewpoint& from, const glass::Viewpoint& to, Vec2 sizePx) {
    const auto apart = [](Vec3 a, Vec3 b) { return glm::distance(a, b) > kMovedMetres; };
    const auto cornerMoved = [&](Vec2 corner) { return apart(from.quad.at(corner), to.quad.at(corner)); };
    return apart(from.eyes[0], to.eyes[0]) || apart(from.eyes[1], to.eyes[1]) || cornerMoved({0, 0}) ||
           cornerMoved({sizePx.x, 0}) || cornerMoved({0, sizePx.y});
}

}  // namespace

Painter::Painter(const Options& options, const gpu::Device& device, const steamvr::Runtime* runtime,
                 Backdrop& backdrop, const Scene& scene)
    : options_(options),
      device_(device),
      runtime_(runtime),
      backdrop_(backdrop),
      scene_(scene),
      renderer_(device, options.renderer),
      room_(renderer_, backdrop.view(), backdrop.width(), backdrop.sphereAround(scene.head.position)),
      timer_(device),
      commands_(device) {}

Painter::Easel Painter::makeEasel(const std::string& name) const {
    return {name, runtime_ != nullptr
                      ? makeOverlayScreen(device_, *runtime_, options_.keyPrefix + safeName(name))
                      : makePrivateScreen(device_)};
}

void Painter::follow() {
    const glass::Description& wanted = scene_.spec.description;
    const bool sameLook = wanted.look == followed_.look && wanted.roomDim == followed_.roomDim;
    std::vector<Easel> next;
    for (const glass::LiveSurface& live : scene_.liveGlass.surfaces()) {
        const std::string& name = live.description().name;
        const auto known = std::ranges::find(easels_, name, &Easel::name);
        Easel& easel = next.emplace_back(known != easels_.end() ? std::move(*known) : makeEasel(name));
        if (known != easels_.end()) easels_.erase(known);
        const bool staysBlank = easel.blank && !live.shown() && easel.picture.layout == live.layout();
        const bool staysArmed = sameLook && !live.description().visible &&
                                std::ranges::count(followed_.surfaces, live.description()) > 0;
        easel.owed = easel.owed || !(staysBlank || staysArmed);
    }
    followed_ = wanted;
    easels_ = std::move(next);
}

void Painter::redrawAll() {
    for (Easel& easel : easels_) easel.stale = true;
}

bool Painter::wantsFrame(size_t index, double now, double motionTime, bool showing) const {
    const Easel& easel = easels_[index];
    const glass::LiveSurface& live = scene_.liveGlass.surfaces()[index];
    if (!easel.screen->available(now)) return false;
    if (easel.owed || !easel.screen->healthy()) return true;
    if (!live.shown()) return false;

    // What cannot be seen appears with the last frame drawn, which must not be from the middle of a motion.
    const bool settles = easel.moving && !scene_.liveGlass.moving(live, motionTime);
    if (!showing) return settles;
    if (!live.description().visible) return settles || easel.stale;
    return easel.stale || easel.moving ||
           moved(easel.viewpoint, scene_.viewpointOf(index), Vec2(live.description().size));
}

bool Painter::wantsFrame(double now, double motionTime, bool showing) const {
    for (size_t index = 0; index < easels_.size(); ++index) {
        if (wantsFrame(index, now, motionTime, showing)) return true;
    }
    return backdrop_.hasSighting();
}

bool Painter::record(double now, double motionTime, bool showing) {
    if (!wantsFrame(now, motionTime, showing)) return false;
    VkCommandBuffer commands = commands_.begin();
    roomInFlight_ = backdrop_.hasSighting();
    if (roomInFlight_) {
        backdrop_.integrate(commands);
        for (size_t index = 0; index < easels_.size(); ++index)
            easels_[index].stale = easels_[index].stale || scene_.spec.description.surfaces[index].visible;
    }
    room_.sphere = backdrop_.sphereAround(scene_.head.position);

    timer_.start(commands);
    std::vector<glass::Job> jobs;
    for (size_t index = 0; index < easels_.size(); ++index) {
        if (!wantsFrame(index, now, motionTime, showing)) continue;
        Easel& easel = easels_[index];
        const glass::LiveSurface& live = scene_.liveGlass.surfaces()[index];
        glass::Canvas* canvas = easel.screen->open(commands, live.layout(), now);
        if (canvas == nullptr) continue;
        easel.stale = false;
        easel.moving = scene_.liveGlass.moving(live, motionTime);
        easel.blank = !live.shown();
        easel.picture = scene_.liveGlass.picture(live, motionTime);
        easel.viewpoint = scene_.viewpointOf(index);
        jobs.push_back({easel.picture, easel.viewpoint, *canvas});
        inFlight_.push_back(index);
    }
    renderer_.draw(commands, room_, jobs);
    for (const size_t index : inFlight_) easels_[index].screen->close(commands);
    timer_.stop(commands);
    return true;
}

void Painter::run() {
    commands_.submit();
    commands_.wait();
}

Painter::Frame Painter::present(double now) {
    Frame frame{.glassMs = inFlight_.empty() ? std::nullopt : timer_.milliseconds(),
                .roomMs = roomInFlight_ ? backdrop_.gpuMs() : std::nullopt,
                .roomUpdated = roomInFlight_};
    for (const size_t index : std::exchange(inFlight_, {})) {
        Easel& easel = easels_[index];
        const Screen::Outcome outcome = easel.screen->show(now);
        if (outcome == Screen::Outcome::Lost) {
            lose(easel, "it takes no textures", now);
        } else if (outcome == Screen::Outcome::Refused) {
            easel.stale = true;
        } else {
            easel.owed = false;
            frame.shown = true;
        }
    }
    return frame;
}

void Painter::tend(double now) {
    for (Easel& easel : easels_) {
        if (!easel.screen->tend(now)) lose(easel, "it has vanished", now);
    }
}

void Painter::loseAll(double now) {
    for (Easel& easel : easels_) lose(easel, "SIGUSR2", now);
}

void Painter::lose(Easel& easel, const char* cause, double now) {
    constexpr double kSameIncidentSeconds = 1;
    constexpr double kRememberedSeconds = 30;
    logWarning("overlay {}{} is lost ({}); making it anew", options_.keyPrefix, safeName(easel.name), cause);
    easel = makeEasel(easel.name);

    if (!losses_.empty() && now - losses_.back() < kSameIncidentSeconds) return;
    losses_.push_back(now);
    while (now - losses_.front() > kRememberedSeconds) losses_.pop_front();
    if (losses_.size() == 3)
        throw Temporary("overlays were lost three times within 30 s; start glassd again");
}

bool Painter::owes() const {
    return std::ranges::any_of(easels_, &Easel::owed);
}

bool Painter::healthy() const {
    for (size_t index = 0; const Easel& easel : easels_) {
        const bool visible = scene_.spec.description.surfaces[index++].visible;
        if (visible && (easel.owed || !easel.screen->healthy())) return false;
    }
    return true;
}

void Painter::dump(const Path& surfaceFolder, const Path& roomFile) const {
    const TestRoom room = backdrop_.picture();
    if (!roomFile.empty()) writeRoomDump(roomFile, *room.map);
    for (size_t index = 0; index < easels_.size() && !surfaceFolder.empty(); ++index) {
        const Easel& easel = easels_[index];
        const std::string name = safeName(easel.name);
        if (easel.owed)
            fail("cannot dump {}, as SteamVR has taken no frame of it; run glassd --doctor", name);
        const Image texture = easel.screen->download();
        writeDump(surfaceFolder / (name + ".png"), withStraightAlpha(texture));
        if (!options_.dumpView) continue;
        writeDump(surfaceFolder / (name + "-view.png"),
                  composeView({scene_.liveGlass.surfaces()[index].description(), easel.picture, texture,
                               easel.viewpoint, room_.sphere, room.sharp, options_.viewContent}));
    }
}

}  // namespace fl::glassd
