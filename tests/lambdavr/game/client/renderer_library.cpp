// A client library with only a studio renderer, for models of one bone. It draws an entity where it stands,
// and again 20 units higher and twice as large if its skin is 1. It counts its calls in the variable `drawn`.
// The message Seven names a variable, which it sets to that.
#include <glm/mat3x4.hpp>

#include "goldsrc/abi/client_functions.h"

namespace {

using namespace fl;

abi::StudioFunctions studio;
abi::ClientEngineFunctions engine;

void drawAt(Vec3 origin, float scale) {
    *static_cast<glm::mat3x4*>(studio.boneMatrices()) = {
        {scale, 0, 0, origin.x}, {0, scale, 0, origin.y}, {0, 0, scale, origin.z}};
    studio.beginDrawing(abi::RenderMode::Normal);
    studio.drawBodyPart();
    studio.drawBodyPart();
    studio.endDrawing();
}

abi::Bool drawModel(int /*flags*/) {
    const abi::ClientEntity& entity = *studio.currentEntity();
    engine.setCvarValue("drawn", engine.cvarValue("drawn") + 1);
    drawAt(entity.origin, 1);
    if (entity.current.skin == 1) drawAt(entity.origin + Vec3(0, 0, 20), 2);
    return true;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the interface names these.
extern "C" abi::Bool Initialize(const abi::ClientEngineFunctions* functions, int /*version*/) {
    engine = *functions;
    engine.hookMessage("Seven", [](const char*, int, void* name) {
        engine.setCvarValue(static_cast<const char*>(name), 7);
        return 1;
    });
    engine.defineCvar("drawn", "0", 0);
    return true;
}

extern "C" abi::Bool HUD_GetStudioModelInterface(int version, const abi::StudioRenderer** renderer,
                                                 const abi::StudioFunctions* functions) {
    static const abi::StudioRenderer kOurs{version, drawModel};
    studio = *functions;
    *renderer = &kOurs;
    return true;
}
// NOLINTEND(readability-identifier-naming)
