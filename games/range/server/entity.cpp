#include "entity.h"

namespace fl::range {

void Entity::describe(Fields& fields) {
    fields.text("classname", vars.className);
    fields.text("globalname", vars.globalName);
    fields.text("targetname", vars.targetName);
    fields.text("target", vars.target);
    fields.text("message", vars.message);
    fields("spawnflags", vars.spawnFlags);
    fields("flags", vars.flags);
    fields("health", vars.health);

    fields.place("origin", vars.origin);
    fields("angles", vars.angles);
    fields("velocity", vars.velocity);
    fields("speed", vars.speed);
    fields("mins", vars.bounds.min);
    fields("maxs", vars.bounds.max);
    fields("solid", vars.solid);
    fields("movetype", vars.moveType);
    fields("ltime", vars.localTime);  // Pushers think by this clock of their own.
    fields("nextthink", vars.nextThink);

    fields.text("model", vars.model);
    fields("sequence", vars.sequence);
    fields("frame", vars.frame);
    fields("skin", vars.skin);
    fields("scale", vars.scale);
    fields("effects", vars.effects);
    fields("rendermode", vars.renderMode);
    fields("renderamt", vars.renderAmount);
    fields("rendercolor", vars.renderColour);
    fields("renderfx", vars.renderFx);
}

// Brushes take their size from the map, and all else keeps its own. The client loops a sequence by itself.
void Entity::appear() {
    const Box bounds = vars.bounds;
    const char* model = textOf(vars.model);
    if (*model != '\0') {
        engine.precacheModel(model);
        engine.setModel(vars.edict, model);
    }
    if (*model != '*') engine.setSize(vars.edict, bounds.min, bounds.max);
    vars.frameRate = 1;
    vars.animationTime = globals->time;
}

void Entity::play(abi::Channel channel, const char* sound, float volume, int pitch, int flags) const {
    engine.emitSound(vars.edict, channel, sound, volume, abi::sound::kNormalAttenuation, flags, pitch);
}

void Entity::useTargets() const {
    if (vars.target == 0) return;
    forEachEntity([name = std::string_view(textOf(vars.target))](Entity& entity) {
        if (name == textOf(entity.vars.targetName)) entity.use();
    });
}

void Entity::remove() {
    vars.flags |= abi::flag::kKillMe;
    vars.solid = abi::Solid::Not;
}

Entity* findEntity(const char* field, const char* value) {
    return Entity::of(unlessWorld(engine.findByString(nullptr, field, value)));
}

}  // namespace fl::range
