// What lies over the level: the HUD with its sprites and titles, centred messages, subtitles, harm, the
// crosshair and fades.
#pragma once

#include <map>

#include "core/console/cvars.h"
#include "lambdavr/game/client/effects/client_world.h"
#include "lambdavr/game/client/entities/view.h"
#include "lambdavr/game/client/hud/canvas.h"
#include "lambdavr/game/client/hud/harm.h"
#include "lambdavr/game/client/hud/legibility.h"
#include "lambdavr/game/client/hud/scoreboard.h"
#include "lambdavr/game/client/hud/titles.h"
#include "lambdavr/link/scene/scene.h"
#include "lambdavr/link/scene/subtitle.h"

namespace fl::client::inline FL_WIDTH {

class Overlay {
public:
    Overlay(const goldsrc::FileSystem& files, effects::ClientWorld& world, console::Cvars& cvars);

    void clearLevel();

    // True if the HUD's size has changed.
    bool fitTo(const View& view);
    IVec2 size() const { return size_; }

    // Of the angles from the HUD's middle to its right and top edges.
    Vec2 tangents(const View& view) const;

    // The library draws on the canvas between these two.
    void begin(const View& view);
    void finish(const View& view, scene::Scene& scene);

    // In place of `finish`, and of all that the library has drawn, which may be a scoreboard too.
    void finishWith(const hud::Scoreboard& scoreboard, const protocol::Snapshot& snapshot, const View& view,
                    scene::Scene& scene);

    // With lines of 32 pixels. Its sprite is made when it is first asked for.
    const hud::Font& builtInFont();

    // 0, with one log line, if there is no such sprite. Handles and lists last for good.
    abi::SpriteHandle loadSprite(std::string_view name);
    const abi::Model* sprite(abi::SpriteHandle handle) const;
    libraries::SharedVector<abi::SpriteRow>& spriteList(std::string_view name);

    std::u32string lettersOf(std::string_view text) const { return titles.alphabet.lettersOf(text); }
    void printCentred(std::string_view text);

    struct Pen {
        abi::SpriteHandle sprite = 0;
        Vec3 colour{1};
    };

private:
    int scaleOfSprites();
    void leaveOutDoubles(const View& view);
    void drawNotices(const View& view);
    void show(const View& view, scene::Scene& scene);

    const goldsrc::FileSystem& files_;
    effects::ClientWorld& world_;
    const console::Cvar& distanceMetres_;
    const console::Cvar& enlargement_;
    const console::Cvar& riseDegrees_;
    const console::Cvar& showsCrosshair_;
    std::map<std::string, libraries::SharedVector<abi::SpriteRow>> lists_;
    std::map<std::string, abi::SpriteHandle> handles_;
    std::vector<const abi::Model*> sprites_{nullptr};
    int scale_;
    IVec2 size_;
    hud::Font font_;
    std::optional<hud::Font> builtInFont_;
    hud::Legibility legibility_;
    std::u32string centred_;
    float centredUntil_ = 0;

public:
    hud::Canvas canvas;
    hud::Titles titles;
    std::vector<scene::Subtitle> subtitles;
    hud::Harm harm;
    std::string goOnInput;  // What a dead player presses.
    abi::ScreenFade fade{};
    Pen pen;
    Vec3 textColour{1};
    Pen crosshair;
    abi::Rect crosshairPart{};
};

}  // namespace fl::client::inline FL_WIDTH
