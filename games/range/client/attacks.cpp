#include "attacks.h"

namespace fl::range {

void showMuzzleFlash(Vec3 muzzle) {
    abi::TempEntity* flash =
        engine.effects->tempSprite(muzzle, nullptr, 0.3f, engine.events->modelIndex(kFlashSprite),
                                   abi::RenderMode::Additive, abi::RenderFx::None, 1, 0.04f, 0);
    if (flash != nullptr) flash->entity.angles.z = engine.randomFloat(0, 360);
}

// Its tracers only scatter as the server's pellets do. Where those hit is the server's to show.
void showAttack(abi::EventArguments* arguments) {
    const WeaponKind& kind = kindOf(static_cast<Weapon>(arguments->integers[0]));
    const abi::ClientEntity* attacker = engine.entity(arguments->entity);
    if (attacker == nullptr || kind.damage == 0) return;
    const bool isOwn = engine.events->isLocal(arguments->entity - 1) != 0;
    const bool isGun = kind.magazine > 0;
    if (isOwn) engine.events->animateWeapon(static_cast<int>(WeaponAnimation::Attack), 0);
    engine.events->playSound(arguments->entity, &arguments->origin, abi::Channel::Weapon, kind.sound, 1,
                             abi::sound::kNormalAttenuation, 0,
                             isGun ? engine.randomInteger(96, 104) : engine.randomInteger(110, 130));
    if (!isGun) return;

    const Vec3 muzzle = attacker->attachments[0];
    if (!isOwn) showMuzzleFlash(muzzle);  // The view model's animation has its own.
    *engine.effects->newLight(0) = {muzzle, 160, {255, 200, 120}, engine.time() + 0.1f, 1200};
    Vec3 forward;
    Vec3 right;
    Vec3 up;
    engine.angleVectors(arguments->angles, &forward, &right, &up);
    for (int pellet = 0; pellet < kind.pellets; ++pellet) {
        Vec3 way = forward;
        for (const Vec3& across : {right, up})
            if (pellet > 0) way += across * engine.randomFloat(-kind.spread, kind.spread);
        const Vec3 end = muzzle + way * kind.reach;
        engine.effects->tracer(muzzle,
                               engine.traceLine(muzzle, end, 0, abi::PlayerHull::Point, -1)->sweep.end);
    }
}

// After a reload or a change of weapon it waits to be told.
void predictAttack(abi::ClientData& data, const abi::UserCommand& command, bool firstRun) {
    const WeaponKind& kind = kindOf(static_cast<Weapon>(data.weaponId));
    const bool isReloaded =
        (command.buttons & abi::button::kReload) != 0 && data.ammunition[0] < kind.magazine;
    if (isReloaded || (command.buttons & abi::button::kAttack2) != 0) data.weaponId = 0;
    data.nextAttack = glm::max(data.nextAttack - static_cast<float>(command.durationMs) / 1000, 0.0f);
    if (data.weaponId == 0 || data.health <= 0 || data.nextAttack > 0 ||
        (command.buttons & abi::button::kAttack) == 0 || (kind.magazine > 0 && data.ammunition[0] <= 0))
        return;
    data.nextAttack = kind.seconds;
    if (kind.magazine > 0) --data.ammunition[0];
    if (firstRun)
        engine.playEvent(abi::event::kNotHost, nullptr, engine.eventIndex(1, kAttackEvent), 0, nullptr,
                         nullptr, 0, 0, data.weaponId, 0, false, false);
}

}  // namespace fl::range
