// The client's library: the HUD, and the flash at the pistol's muzzle.
#include <cstring>
#include <string>

#include "../shared.h"
#include "abi/client_functions.h"

namespace fl::range {
namespace {

constexpr abi::Colour kAmber{255, 176, 64};
constexpr abi::Colour kWhite{235, 235, 225};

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

void drawAdvice(const abi::ScreenInfo& screen, int top) {
    constexpr int kMargin = 8;
    int width = 0;
    for (const char letter : advice) width += screen.letterWidths[static_cast<uint8_t>(letter)];
    const int left = (screen.width - width) / 2;
    engine.fill(left - kMargin, top - kMargin / 2, width + 2 * kMargin, screen.lineHeight + kMargin, 0, 0, 0,
                140);
    engine.drawText(left, top, advice.c_str(), kWhite.r, kWhite.g, kWhite.b);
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
    if (!advice.empty()) drawAdvice(screen, row);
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
