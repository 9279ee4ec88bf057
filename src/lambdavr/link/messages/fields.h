// How each structure crosses. A model crosses as its id, which is its address in the game process.
#pragma once

#include "core/serial/archive.h"
#include "lambdavr/link/messages/messages.h"

namespace fl::link {

// How the front end comes by one of a scene's models.
struct ModelSource {
    enum class Kind : uint8_t {
        Known,   // It is among the assets that were sent before.
        File,    // A model or sprite of the game's, by its `name`.
        Map,     // The `submodel` of the map `name`.
        Sprite,  // Generated. `bytes` hold its fields.
        Studio,  // Generated. `bytes` are its file.
    };

    const goldsrc::Model* id = nullptr;
    Kind kind = Kind::Known;
    std::string name;
    uint32_t submodel = 0;
    Bytes bytes;
};

struct AssetList {
    std::vector<ModelSource> models;
    std::string skyName;
};

}  // namespace fl::link

namespace fl::serial {

void fields(auto& archive, Quat& turn) {
    archive(turn.x, turn.y, turn.z, turn.w);
}
void fields(auto& archive, Pose& pose) {
    archive(pose.orientation, pose.position);
}
void fields(auto& archive, Box& box) {
    archive(box.min, box.max);
}
void fields(auto& archive, Fov& fov) {
    archive(fov.left, fov.right, fov.up, fov.down);
}
void fields(auto& archive, const goldsrc::Model*& id) {
    archive.raw(static_cast<void*>(&id), sizeof(uintptr_t));
}

void fields(auto& archive, goldsrc::SpriteFrame& frame) {
    archive(frame.topLeft, frame.image.width, frame.image.height);
    archive.rawList(frame.image.indices);
    archive.raw(frame.image.palette.data(), sizeof frame.image.palette);
}
void fields(auto& archive, goldsrc::Sprite& sprite) {
    archive(sprite.facing, sprite.blend, sprite.size, sprite.frames);
}
void fields(auto& archive, link::ModelSource& source) {
    archive(source.id, source.kind, source.name, source.submodel, source.bytes);
}
void fields(auto& archive, link::AssetList& assets) {
    archive(assets.models, assets.skyName);
}

// Bones and quads' corners are most of a frame. Only the GPU calculates with them, so they go as they are.
void fields(auto& archive, scene::Picture& picture) {
    archive(picture.sprite, picture.frame);
}
void fields(auto& archive, scene::Quad& quad) {
    archive(quad.picture, quad.solid);
    archive.raw(quad.corners.data(), sizeof quad.corners);
}
void fields(auto& archive, scene::DecalPiece& piece) {
    archive(piece.picture, piece.submodel, piece.face, piece.points, piece.uvs);
}
void fields(auto& archive, scene::Fade& fade) {
    archive(fade.white, fade.colour, fade.opacity, fade.multiplies);
}
void fields(auto& archive, scene::Hud& hud) {
    archive(hud.quads, hud.size, hud.distance, hud.width, hud.riseDegrees);
}
void fields(auto& archive, scene::Look& look) {
    archive(look.blend, look.colour, look.opacity);
}
void fields(auto& archive, scene::SurfaceMotion& motion) {
    archive(motion.toggled, motion.scrollSpeed, motion.waveHeight);
}
void fields(auto& archive, scene::BrushInstance& brush) {
    archive(brush.model, brush.pose, brush.look, brush.motion, brush.highlight);
}
void fields(auto& archive, scene::ModelLight& light) {
    archive(light.direction, light.colour, light.ambient, light.direct);
}
void fields(auto& archive, scene::StudioInstance& studio) {
    archive(studio.model, studio.firstBone, studio.bounds, studio.body, studio.skin, studio.light,
            studio.look, studio.inFront, studio.holder, studio.highlight, studio.shell,
            studio.shellThickness);
}
void fields(auto& archive, scene::SpriteInstance& sprite) {
    archive(sprite.model, sprite.origin, sprite.angles, sprite.frame, sprite.scale, sprite.look, sprite.glow);
}
void fields(auto& archive, scene::PointLight& light) {
    archive(light.origin, light.radius, light.colour);
}
void fields(auto& archive, scene::Fog& fog) {
    archive(fog.colour, fog.start, fog.end, fog.density, fog.coversSky);
}

// Without its assets and decals, which cross only when they change.
void fields(auto& archive, scene::Scene& scene) {
    archive(scene.time, scene.lightStyles, scene.worldMotion, scene.brushes, scene.studioModels,
            scene.sprites, scene.shadows, scene.effects, scene.held, scene.lights, scene.fog, scene.fade,
            scene.scope.eye, scene.scope.magnification, scene.clearDegrees, scene.hud);
    archive.rawList(scene.bones);
}

void fields(auto& archive, scene::Rig& rig) {
    archive(rig.origin, rig.yawDegrees, rig.unitsPerMetre);
}
void fields(auto& archive, scene::Window& window) {
    archive(window.size, window.fov);
}

void fields(auto& archive, audio::Voice& voice) {
    scene::Sound& sound = voice.sound;
    archive(voice.id, voice.firstPitch, voice.seconds, sound.name, sound.entity, sound.channel, sound.origin,
            sound.volume, sound.attenuation, sound.pitch);
}
void fields(auto& archive, audio::Listener& listener) {
    archive(listener.head, listener.entity, listener.weapon, listener.room, listener.gain);
}
void fields(auto& archive, audio::LevelSounds& level) {
    archive(level.isNewLevel, level.names);
}
void fields(auto& archive, audio::Soundscape& heard) {
    archive(heard.listener, heard.voices, heard.music.file, heard.music.looping, heard.music.seconds,
            heard.musicChanged, heard.level);
}

void fields(auto& archive, input::Hand& hand) {
    archive(hand.grip, hand.aim, hand.stick, hand.trigger, hand.squeeze, hand.liftsIndex, hand.liftsThumb);
}
void fields(auto& archive, input::Input& input) {
    archive(input.head, input.hands, input.controller);
    archive.raw(&input.buttons, sizeof input.buttons);
}
void fields(auto& archive, input::Pulse& pulse) {
    bool right = pulse.side == input::Right;
    archive(right, pulse.seconds, pulse.strength);
    if constexpr (std::is_same_v<decltype(archive), Reader&>) pulse.side = right ? input::Right : input::Left;
}

void fields(auto& archive, goldsrc::Sources::Package& package) {
    archive(package.folder, package.version, package.overHome);
}

void fields(auto& archive, goldsrc::Sources& sources) {
    archive(sources.data, sources.home, sources.game, sources.language, sources.hdModels, sources.packages,
            sources.pack);
}

void fields(auto& archive, link::Start& start) {
    archive(start.sources, start.mayRunUnconfined, start.withClientLibrary, start.glanceDegrees, start.role);
}
void fields(auto& archive, link::Variable& variable) {
    archive(variable.name, variable.text, variable.isSetting);
}
void fields(auto& archive, link::Ready& ready) {
    archive(ready.variables);
}
void fields(auto& archive, link::Order& order) {
    archive(order.kind, order.text, order.words, order.saved, order.id);
}
void fields(auto& archive, link::Packet& packet) {
    archive(packet.peer, packet.reliable, packet.bytes);
}
void fields(auto& archive, link::Arrival& arrival) {
    archive(arrival.peer, arrival.identity, arrival.name);
}
void fields(auto& archive, link::Dismissal& dismissal) {
    archive(dismissal.peer, dismissal.reason);
}
void fields(auto& archive, link::Companion& companion) {
    archive(companion.slot, companion.name, companion.isSelf, companion.peer);
}
void fields(auto& archive, link::Tick& tick) {
    archive(tick.seconds, tick.input, tick.window, tick.inMenu, tick.paused, tick.wantsReport, tick.settings,
            tick.orders, tick.incoming.arrivals, tick.incoming.packets, tick.incoming.departures);
}
void fields(auto& archive, link::Request& request) {
    archive(request.kind, request.text, request.order, request.saved);
}
void fields(auto& archive, link::Report::Entity& entity) {
    archive(entity.index, entity.classname, entity.origin, entity.bounds, entity.health);
}
void fields(auto& archive, link::Report::Player& player) {
    archive(player.slot, player.name, player.origin, player.head, player.hands);
}
void fields(auto& archive, link::Report& report) {
    archive(report.map, report.playerOrigin, report.playerHealth, report.playerWeapon, report.entities,
            report.stateHash, report.players, report.prediction.frames, report.prediction.corrected);
}

// Without its scene.
void fields(auto& archive, link::GameFrame& frame) {
    archive(frame.sound, frame.rig, frame.grips, frame.pulses, frame.playing, frame.canSave, frame.requests,
            frame.report, frame.outgoing.packets, frame.outgoing.dismissals, frame.companions);
}

}  // namespace fl::serial
