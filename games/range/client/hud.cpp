// The client's library: the HUD, and the flash at the pistol's muzzle.
#include <cstring>
#include <string>

#include "../shared.h"
#include "goldsrc/abi/client_functions.h"

namespace fl::range {
namespace {

constexpr abi::Colour kAmber{255, 176, 64};
constexpr abi::Colour kWhite{235, 235, 225};
constexpr int kLineGap = 8;

// The interface passes no context to its callbacks, so these are global.
abi::ClientEngineFunctions engine;
abi::SpriteHandle targetMark = 0;
Status status;
std::string advice;

int readStatus(const char* /*name*/, int size, void* bytes) {
    const std::string_view message(static_cast<const char*>(bytes), size);
    if (message.size() <= sizeof status) return 0;
    std::memcpy(&status, bytes, sizeof status);
    advice = message.substr(sizeof status, message.size() - sizeof status - 1);
    return 1;
}

// Empty if the player's controller cannot do that.
std::string withInputName(std::string hint) {
    const size_t open = hint.find('{');
    const size_t close = hint.find('}', open);
    if (close == std::string::npos) return hint;
    const char* name = engine.keyBoundTo(hint.substr(open + 1, close - open - 1).c_str());
    return name != nullptr ? hint.replace(open, close - open + 1, name) : "";
}

void drawLine(const abi::ScreenInfo& screen, int top, const std::string& text, abi::Colour colour) {
    constexpr int kMargin = 8;
    if (text.empty()) return;
    int width = 0;
    for (const char letter : text) width += screen.letterWidths[static_cast<uint8_t>(letter)];
    const int left = (screen.width - width) / 2;
    engine.fill(left - kMargin, top - kLineGap / 2, width + 2 * kMargin, screen.lineHeight + kLineGap, 0, 0,
                0, 140);
    engine.drawText(left, top, text.c_str(), colour.r, colour.g, colour.b);
}

void drawAdvice(const abi::ScreenInfo& screen, int top) {
    std::string hints;
    for (size_t bar = advice.find('|'); bar != std::string::npos;) {
        const size_t start = bar + 1;
        bar = advice.find('|', start);
        const std::string hint = withInputName(advice.substr(start, bar - start));
        if (!hint.empty()) hints += (hints.empty() ? "" : "     ") + hint;
    }
    drawLine(screen, top, advice.substr(0, advice.find('|')), kWhite);
    drawLine(screen, top + screen.lineHeight + kLineGap, hints, kAmber);
}

void drawRounds(int right, int top) {
    for (int round = 0; round < kMagazineRounds; ++round) {
        const int opacity = round < status.rounds ? 255 : 60;
        const int left = right - 12 * (round + 1);
        engine.fill(left + 2, top, 4, 4, kAmber.r, kAmber.g, kAmber.b, opacity);
        engine.fill(left, top + 4, 8, 20, kAmber.r, kAmber.g, kAmber.b, opacity);
    }
}

void drawTargetsLeft(int left, int middle) {
    const int side = engine.spriteWidth(targetMark, 0);
    engine.selectSprite(targetMark, kAmber.r, kAmber.g, kAmber.b);
    for (int target = 0; target < status.targetsLeft; ++target)
        engine.drawSpriteAdditive(0, left + target * side, middle - side / 2, nullptr);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the interface names these.
RANGE_EXPORT abi::Bool Initialize(const abi::ClientEngineFunctions* functions, int version) {
    if (version != abi::kClientInterfaceVersion) return false;
    engine = *functions;
    return true;
}

RANGE_EXPORT void HUD_Init() {
    engine.hookMessage(kStatusMessage, readStatus);
}

RANGE_EXPORT abi::Bool HUD_VidInit() {
    targetMark = engine.loadSprite("sprites/ring.spr");
    engine.setCrosshair(targetMark, {12, 20, 12, 20}, kWhite.r, kWhite.g,
                        kWhite.b);  // The dot in its middle.
    return true;
}

// It all keeps away from the corners, where a headset's lenses blur.
RANGE_EXPORT abi::Bool HUD_Redraw(float /*time*/, abi::Bool /*intermission*/) {
    abi::ScreenInfo screen{.size = sizeof screen};
    engine.screenInfo(&screen);
    const int row = screen.height * 7 / 8;
    drawAdvice(screen, row);
    if (status.weapon == Weapon::Pistol) {
        drawRounds(screen.width / 2 + 200, row - 40);
        drawTargetsLeft(screen.width / 2 - 200, row - 28);
    }
    return true;
}

// Our models have only the one event.
RANGE_EXPORT void HUD_StudioEvent(const abi::StudioEvent* /*event*/, const abi::ClientEntity* entity) {
    abi::TempEntity* flash = engine.effects->tempSprite(
        entity->attachments[0], nullptr, 0.3f, engine.events->modelIndex(kFlashSprite),
        abi::RenderMode::Additive, abi::RenderFx::None, 1, 0.04f, 0);
    if (flash != nullptr) flash->entity.angles.z = engine.randomFloat(0, 360);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace fl::range
