#include "client_view.h"

#include "engine.h"

namespace fl::range {
namespace {

uint8_t toByte(float value) {
    return static_cast<uint8_t>(glm::clamp(value, 0.0f, 255.0f));
}

}  // namespace

void setUpVisibility(abi::Edict* camera, abi::Edict* client, uint8_t** visibleSet, uint8_t** audibleSet) {
    const abi::EntityVars& viewer = (camera != nullptr ? camera : client)->vars;
    *visibleSet = engine.visibleSetAround(viewer.origin + viewer.viewOffset);
    *audibleSet = engine.audibleSetAround(viewer.origin + viewer.viewOffset);
}

void fillClientData(const abi::Edict* client, abi::Bool /*withWeapons*/, abi::ClientData* data) {
    const abi::EntityVars& vars = client->vars;
    *data = {
        .origin = vars.origin,
        .velocity = vars.velocity,
        .viewModel = vars.viewModel != 0 ? engine.modelIndex(textOf(vars.viewModel)) : 0,
        .flags = vars.flags,
        .waterLevel = vars.waterLevel,
        .waterType = vars.waterType,
        .viewOffset = vars.viewOffset,
        .health = vars.health,
        .weapons = vars.weapons,
        .maxSpeed = vars.maxSpeed,
        .weaponAnimation = vars.weaponAnimation,
        .life = vars.life,
    };
}

abi::Bool fillEntityState(abi::EntityState* state, int index, abi::Edict* entity, abi::Edict* client,
                          int /*clientFlags*/, abi::Bool /*isPlayer*/, uint8_t* visibleSet) {
    const abi::EntityVars& vars = entity->vars;
    const bool drawn = vars.modelIndex != 0 && (vars.effects & abi::effect::kNoDraw) == 0;
    if (entity != client && !(drawn && engine.isInSet(entity, visibleSet))) return false;
    *state = {
        .type = abi::EntityState::kNormal,
        .index = index,
        .origin = vars.origin,
        .angles = vars.angles,
        .modelIndex = vars.modelIndex,
        .sequence = vars.sequence,
        .frame = vars.frame,
        .skin = static_cast<int16_t>(vars.skin),
        .solid = static_cast<int16_t>(vars.solid),
        .effects = vars.effects,
        .scale = vars.scale,
        .renderMode = vars.renderMode,
        .renderAmount = toByte(vars.renderAmount),
        .renderColour = {toByte(vars.renderColour.r), toByte(vars.renderColour.g),
                         toByte(vars.renderColour.b)},
        .renderFx = vars.renderFx,
        .moveType = vars.moveType,
        .animationTime = vars.animationTime,
        .frameRate = vars.frameRate,
        .velocity = vars.velocity,
        .bounds = vars.bounds,
    };
    state->gaitSequence = vars.gaitSequence;
    state->weaponModel = vars.weaponModel != 0 ? engine.modelIndex(textOf(vars.weaponModel)) : 0;
    return true;
}

}  // namespace fl::range
