#include "lambdavr/game/client/overlay.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/log.h"
#include "goldsrc/files/text_file.h"
#include "lambdavr/game/client/hud/fade.h"
#include "lambdavr/game/client/hud/sprite_list.h"
#include "lambdavr/game/client/hud/subtitles.h"

namespace fl::client::inline FL_WIDTH {
namespace {

// In a headset the HUD is 53 degrees wide, so that its corners can be read without turning the head.
constexpr float kHalfWidthTangent = 0.5f;

}  // namespace

Overlay::Overlay(const goldsrc::FileSystem& files, effects::ClientWorld& world, console::Cvars& cvars)
    : files_(files),
      world_(world),
      distanceMetres_(cvars.define("vr_hud_distance", "1", console::Cvar::kArchive)),
      enlargement_(cvars.define("vr_hud_scale", "1", console::Cvar::kArchive)),
      riseDegrees_(cvars.define("vr_hud_height", "0", console::Cvar::kArchive)),
      showsCrosshair_(cvars.define("crosshair", "1", console::Cvar::kArchive)),
      scale_(scaleOfSprites()),
      size_(hud::hudSizeFor({}, scale_)),
      font_(hud::loadFont(files, world.models.keeper(), scale_)),
      canvas(font_, {world.models.white(), world.models.dot()}),
      titles(goldsrc::readText(files, "titles.txt"), files.language()) {}

int Overlay::scaleOfSprites() {
    const auto isLarge = [](const abi::SpriteRow& row) { return row.resolution == 1280; };
    return std::ranges::any_of(spriteList("sprites/hud.txt"), isLarge) ? 2 : 1;
}

void Overlay::clearLevel() {
    fade = {};
    harm = {};
    legibility_ = {};
    centred_.clear();
}

bool Overlay::fitTo(const View& view) {
    const IVec2 size = hud::hudSizeFor(view.window ? std::optional(view.window->size) : std::nullopt, scale_);
    return std::exchange(size_, size) != size;
}

Vec2 Overlay::tangents(const View& view) const {
    if (view.window) return {std::tan(view.window->fov.right), std::tan(view.window->fov.up)};
    return Vec2(size_) *
           (kHalfWidthTangent * confine(enlargement_.value, 0.5f, 2.0f) / static_cast<float>(size_.x));
}

void Overlay::begin(const View& view) {
    canvas.begin(!view.window || view.window->size != size_);
}

const hud::Font& Overlay::builtInFont() {
    if (!builtInFont_) builtInFont_.emplace(world_.models.keeper(), 2);
    return *builtInFont_;
}

// Games keep health and ammunition in their bottom rows, and show the direction of damage with one sprite.
// Hiding those by the HideWeapon message would also switch off the weapon menu and the icons of hazards.
void Overlay::leaveOutDoubles(const View& view) {
    constexpr int kStatusRows = 76;
    const auto statusTop = static_cast<float>(size_.y - kStatusRows * scale_);
    std::erase_if(canvas.quads(), [&](const scene::Quad& quad) {
        const goldsrc::Model& sprite = *quad.picture.sprite;
        const bool isLetter = sprite.generated && &sprite != canvas.shapes().white.sprite;
        const auto isLow = [&](const scene::Corner& corner) { return corner.position.y >= statusTop; };
        return sprite.name.ends_with("_pain.spr") ||
               (view.statusOnHands && !isLetter && std::ranges::all_of(quad.corners, isLow));
    });
}

// They are laid out about the middle of a HUD that is 768 high.
void Overlay::drawNotices(const View& view) {
    if (!harm.shows() && subtitles.empty()) return;
    const Vec2 middle = Vec2(size_) / 2.0f;
    const float scale = static_cast<float>(std::min(size_.y, size_.x * 3 / 4)) / 768;

    // Subtitles move up, out of the way of the game's own text.
    float bottom = 230;
    for (const scene::Quad& quad : canvas.quads()) {
        const Vec2 corner = (Vec2(quad.corners[0].position) - middle) / scale;
        if (std::abs(corner.x) < 200 && corner.y > 40) bottom = std::min(bottom, corner.y - 16);
    }

    hud::Canvas notices(builtInFont(), canvas.shapes());
    harm.draw(notices, view.head, goOnInput);
    hud::drawSubtitles(notices, subtitles, static_cast<int>(bottom), 760);
    notices.transform(0, scale, middle);
    canvas.quads().insert(canvas.quads().end(), notices.quads().begin(), notices.quads().end());
}

void Overlay::finish(const View& view, scene::Scene& scene) {
    canvas.scissor.reset();
    leaveOutDoubles(view);
    if (world_.time < centredUntil_)
        canvas.drawCentred(centred_, {size_.x / 2, size_.y * 35 / 100}, {1, 1, 1, 0});
    if (!view.window) legibility_.apply(canvas, size_);
    drawNotices(view);

    // In a headset it would hang at the wrong depth.
    if (view.window && showsCrosshair_.value != 0) {
        const IVec2 extent(crosshairPart.right - crosshairPart.left,
                           crosshairPart.bottom - crosshairPart.top);
        canvas.drawPicture(effects::Catalogue::pictureOf(sprite(crosshair.sprite), 0), &crosshairPart,
                           (size_ - extent) / 2, {crosshair.colour, 1});
    }
    show(view, scene);
}

// It is laid out as the notices are, and shrinks if it must.
void Overlay::finishWith(const hud::Scoreboard& scoreboard, const protocol::Snapshot& snapshot,
                         const View& view, scene::Scene& scene) {
    hud::Canvas board(builtInFont(), canvas.shapes());
    const Vec2 scales = Vec2(size_) / glm::max(scoreboard.draw(board, snapshot), Vec2(1024, 768));
    board.transform(0, std::min(scales.x, scales.y), Vec2(size_) / 2.0f);
    canvas.quads() = std::move(board.quads());
    show(view, scene);
}

void Overlay::show(const View& view, scene::Scene& scene) {
    scene.fade = hud::fadeAt(fade, world_.time, world_.models.white());
    if (const scene::Fade veil = harm.veil(world_.models.white()); veil.opacity > scene.fade.opacity)
        scene.fade = veil;
    scene.hud = {canvas.quads(), size_};
    if (view.window) return;
    scene.hud.distance = std::clamp(distanceMetres_.value, 0.25f, 20.0f) * view.unitsPerMetre;
    scene.hud.width = scene.hud.distance * 2 * tangents(view).x;
    scene.hud.riseDegrees = confine(riseDegrees_.value, -30.0f, 30.0f);
}

abi::SpriteHandle Overlay::loadSprite(std::string_view name) {
    const auto [entry, added] = handles_.try_emplace(goldsrc::canonicalName(name));
    if (!added) return entry->second;
    const abi::Model* model = world_.models.load(name);
    if (model == nullptr || model->type != abi::ModelType::Sprite) {
        logWarning("the HUD's sprite {} is missing", name);
        return 0;
    }
    sprites_.push_back(model);
    return entry->second = static_cast<abi::SpriteHandle>(sprites_.size() - 1);
}

const abi::Model* Overlay::sprite(abi::SpriteHandle handle) const {
    return static_cast<size_t>(handle) < sprites_.size() ? sprites_[handle] : nullptr;
}

libraries::SharedVector<abi::SpriteRow>& Overlay::spriteList(std::string_view name) {
    const auto [entry, added] = lists_.try_emplace(goldsrc::canonicalName(name));
    if (!added) return entry->second;
    std::ranges::copy(hud::parseSpriteList(goldsrc::readText(files_, name)),
                      std::back_inserter(entry->second));
    if (entry->second.empty() && files_.exists(name))
        logWarning("{} lists no sprites, which a client library may not survive: install the game again",
                   name);
    return entry->second;
}

void Overlay::printCentred(std::string_view text) {
    constexpr float kSeconds = 2.5f;
    centred_ = lettersOf(text);
    centredUntil_ = world_.time + kSeconds;
}

}  // namespace fl::client::inline FL_WIDTH
