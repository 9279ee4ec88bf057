// The client's library: its entry points and the HUD.
#include <cstring>

#include "attacks.h"
#include "client.h"
#include "signs.h"

namespace fl::range {
namespace {

int readStatus(const char* /*name*/, int size, void* bytes) {
    if (size != sizeof status) return 0;
    std::memcpy(&status, bytes, sizeof status);
    return 1;
}

void fillAmber(int left, int top, int width, int height, bool lit = true) {
    engine.fill(left, top, width, height, kAmber.r, kAmber.g, kAmber.b, lit ? 255 : 60);
}

void drawHealth(int left, int top) {
    fillAmber(left + 7, top + 2, 6, 20);
    fillAmber(left, top + 9, 20, 6);
    fillAmber(left + 28, top + 8, 100, 8, false);
    fillAmber(left + 28, top + 8, status.health, 8);
}

void drawRounds(int right, int top) {
    for (int round = 0; round < status.magazine; ++round) {
        const int left = right - 12 * (round + 1);
        fillAmber(left + 2, top, 4, 4, round < status.loaded);
        fillAmber(left, top + 4, 8, 20, round < status.loaded);
    }
    for (int round = 0; round < status.spare; ++round) fillAmber(right - 6 * (round + 1) - 2, top + 28, 4, 6);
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
    engine.hookEvent(kAttackEvent, showAttack);
}

RANGE_EXPORT abi::Bool HUD_VidInit() {
    engine.setCrosshair(engine.loadSprite("sprites/ring.spr"), {12, 20, 12, 20}, kWhite.r, kWhite.g,
                        kWhite.b);  // The dot in its middle.
    loadLetters();
    return true;
}

// Along the bottom, as in Half-Life. A headset shows the same on the wrist and the gun.
RANGE_EXPORT abi::Bool HUD_Redraw(float /*time*/, abi::Bool /*intermission*/) {
    abi::ScreenInfo screen{.size = sizeof screen};
    engine.screenInfo(&screen);
    const int row = screen.height - 48;
    if (status.health == 0) return true;
    drawHealth(screen.width / 2 - 220, row);
    drawRounds(screen.width / 2 + 220, row);
    return true;
}

RANGE_EXPORT void HUD_DrawNormalTriangles() {
    drawSigns();
}

// Our models have only the one event.
RANGE_EXPORT void HUD_StudioEvent(const abi::StudioEvent* /*event*/, const abi::ClientEntity* entity) {
    showMuzzleFlash(entity->attachments[0]);
}

RANGE_EXPORT void HUD_PostRunCmd(abi::PredictedState* from, abi::PredictedState* to,
                                 abi::UserCommand* command, abi::Bool firstRun, double /*time*/,
                                 unsigned /*seed*/) {
    to->clientData = from->clientData;
    predictAttack(to->clientData, *command, firstRun != 0);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace fl::range
