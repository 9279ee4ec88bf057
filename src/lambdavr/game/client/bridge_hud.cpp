// Sprites, text and fades.
#include <utility>

#include "lambdavr/game/client/bridge.h"

namespace fl::client::inline FL_WIDTH::bridge {
namespace {

using abi::Rect;
using abi::SpriteHandle;

Overlay& overlay() {
    return session().overlay;
}

hud::Canvas& canvas() {
    return overlay().canvas;
}

Vec3 colourOf(int r, int g, int b) {
    return glm::clamp(Vec3(r, g, b) / 255.0f, 0.0f, 1.0f);
}

scene::Picture pictureOf(SpriteHandle sprite, int frame) {
    return effects::Catalogue::pictureOf(overlay().sprite(sprite), frame);
}

IVec2 sizeOf(SpriteHandle sprite, int frame) {
    const scene::Picture picture = pictureOf(sprite, frame);
    return picture.sprite != nullptr ? IVec2(picture.image().width, picture.image().height) : IVec2(0);
}

template <bool Adds>
void drawSprite(int frame, int x, int y, const Rect* part) {
    const Overlay::Pen& pen = overlay().pen;
    canvas().drawPicture(pictureOf(pen.sprite, frame), part, {x, y}, {pen.colour, Adds ? 0 : 1});
}

template <bool Adds>
void fill(int x, int y, int width, int height, int r, int g, int b, int a) {
    const float opacity = colourOf(a, a, a).x;
    canvas().fill({x, y}, {width, height}, {colourOf(r, g, b) * opacity, Adds ? 0 : opacity});
}

std::u32string lettersOf(const char* text) {
    return overlay().lettersOf(textOf(text));
}

int drawLetter(int x, int y, char32_t letter, int r, int g, int b) {
    return canvas().drawText({&letter, 1}, {x, y}, {colourOf(r, g, b), 0});
}

// Libraries pass a byte, which may be signed, or else a Unicode letter that they have decoded themselves.
char32_t letterOf(int code) {
    return code <= UINT8_MAX ? overlay().titles.alphabet[code] : static_cast<char32_t>(code);
}

int drawText(int x, int y, const char* text, int r, int g, int b) {
    return canvas().drawText(lettersOf(text), {x, y}, {colourOf(r, g, b), 0});
}

void fillSpriteFunctions(abi::ClientEngineFunctions& table) {
    table.loadSprite = [](const char* name) { return overlay().loadSprite(textOf(name)); };
    table.spriteModel = [](SpriteHandle sprite) { return overlay().sprite(sprite); };
    table.spriteFrames = [](SpriteHandle sprite) {
        const abi::Model* model = overlay().sprite(sprite);
        return model != nullptr ? model->frameCount : 0;
    };
    table.spriteWidth = [](SpriteHandle sprite, int frame) { return sizeOf(sprite, frame).x; };
    table.spriteHeight = [](SpriteHandle sprite, int frame) { return sizeOf(sprite, frame).y; };
    table.loadSpriteList = [](const char* name, int* count) {
        libraries::SharedVector<abi::SpriteRow>& rows = overlay().spriteList(textOf(name));
        if (count != nullptr) *count = static_cast<int>(rows.size());
        return rows.empty() ? nullptr : rows.data();
    };
    table.selectSprite = [](SpriteHandle sprite, int r, int g, int b) {
        overlay().pen = {sprite, colourOf(r, g, b)};
    };
    table.drawSprite = table.drawSpriteMasked = drawSprite<false>;
    table.drawSpriteAdditive = drawSprite<true>;
    table.drawSpriteStretched = [](int frame, int x, int y, const Rect* part, int, int destinationFactor,
                                   int width, int height) {
        constexpr int kOpenGlOne = 1;
        const Overlay::Pen& pen = overlay().pen;
        canvas().drawPicture(pictureOf(pen.sprite, frame), part, {x, y},
                             {pen.colour, destinationFactor == kOpenGlOne ? 0 : 1},
                             width > 0 && height > 0 ? std::optional(IVec2(width, height)) : std::nullopt);
    };
    table.enableScissor = [](int x, int y, int width, int height) {
        canvas().scissor = Rect{x, x + width, y, y + height};
    };
    table.disableScissor = [] { canvas().scissor.reset(); };
    table.setCrosshair = [](SpriteHandle sprite, Rect part, int r, int g, int b) {
        overlay().crosshair = {sprite, colourOf(r, g, b)};
        overlay().crosshairPart = part;
    };
    table.fillAdditive = fill<true>;
    table.fill = fill<false>;
}

void fillTextFunctions(abi::ClientEngineFunctions& table) {
    table.findTitle = [](const char* name) { return overlay().titles.find(textOf(name)); };
    table.printCentred = [](const char* text) { overlay().printCentred(textOf(text)); };
    table.drawLetter = [](int x, int y, int letter, int r, int g, int b) {
        return drawLetter(x, y, letterOf(letter), r, g, b);
    };
    table.drawFontLetter = [](int x, int y, int letter, unsigned) {
        return drawLetter(x, y, letterOf(letter), 255, 255, 255);
    };
    table.drawFontLetterAdditive = [](int x, int y, int letter, int r, int g, int b, unsigned) {
        return drawLetter(x, y, letterOf(letter), r, g, b);
    };
    table.drawText = drawText;
    table.drawTextLeftwards = [](int x, int y, const char* text, int r, int g, int b) {
        return drawText(x - canvas().font().widthOf(lettersOf(text)), y, text, r, g, b);
    };
    table.setConsoleColour = [](float r, float g, float b) { overlay().textColour = {r, g, b}; };
    table.drawConsoleText = [](int x, int y, const char* text) {
        return x +
               canvas().drawText(lettersOf(text), {x, y}, {std::exchange(overlay().textColour, Vec3(1)), 0});
    };
    table.measureConsoleText = [](const char* text, int* width, int* height) {
        if (width != nullptr) *width = canvas().font().widthOf(lettersOf(text));
        if (height != nullptr) *height = canvas().font().lineHeight();
    };
}

}  // namespace

void fillHudFunctions(abi::ClientEngineFunctions& table) {
    fillSpriteFunctions(table);
    fillTextFunctions(table);
    table.screenInfo = [](abi::ScreenInfo* info) -> abi::Bool {
        if (info == nullptr) return false;
        const hud::Font& font = canvas().font();
        *info = {sizeof *info, overlay().size().x, overlay().size().y, 0, font.lineHeight()};
        for (int letter = 0; int16_t& width : info->letterWidths)
            width = static_cast<int16_t>(font[letterOf(letter++)].advance);
        return true;
    };
    table.windowCentreX = [] { return overlay().size().x / 2; };
    table.windowCentreY = [] { return overlay().size().y / 2; };
    table.screenFade = [](abi::ScreenFade* fade) { *fade = overlay().fade; };
    table.setScreenFade = [](const abi::ScreenFade* fade) { overlay().fade = *fade; };

    // VGUI's panels are never drawn, and the library gets no mouse.
    table.rootPanel = [] { return session().library.rootPanel(overlay().size()); };
    makeAllInert(table.paintViewport, table.setCursorPosition, table.enableMouse);
    table.mousePosition = table.mouseMovement = [](int* x, int* y) { *x = *y = 0; };
    table.cursorPosition = [](IVec2* point) { *point = overlay().size() / 2; };
    leaveUnfilled<"LoadMapSprite">(table.loadOverviewSprite);
    leaveUnfilled<"SetFilterMode">(table.setFilterMode);
    leaveUnfilled<"SetFilterColor">(table.setFilterColour);
    leaveUnfilled<"SetFilterBrightness">(table.setFilterBrightness);
}

}  // namespace fl::client::inline FL_WIDTH::bridge
