#include "weapons.h"

#include <algorithm>
#include <utility>

#include "assets.h"
#include "effects.h"
#include "message.h"
#include "player.h"

namespace fl::range {
namespace {

struct WeaponKind {
    const char* command = "";
    const char* model = "";
    const char* heldModel = "";
    const char* sound = "";
    int magazine = 0;
    int damage = 0;
    int pellets = 1;
    float spread = 0;  // Sideways, for each unit forward.
    float reach = 4096;
    float seconds = 0;
};

// By Weapon.
constexpr WeaponKind kWeaponKinds[] = {
    {},
    {"weapon_wrench", model::kWrenchInHand, model::kWrenchHeld, sound::kSwing, 0, 4, 1, 0, 48, 0.4f},
    {"weapon_pistol", model::kPistolInHand, model::kPistolHeld, sound::kShot, 8, 2, 1, 0, 4096, 0.25f},
    {"weapon_scattergun", model::kScattergunInHand, model::kScattergunHeld, sound::kBlast, 4, 1, 9, 0.07f,
     4096, 0.7f},
};
constexpr int kWeaponCount = std::size(kWeaponKinds);
constexpr int kMostSpareShells = 24;

const WeaponKind& kindOf(Weapon weapon) {
    return kWeaponKinds[static_cast<int>(weapon) % kWeaponCount];
}

int bitOf(Weapon weapon) {
    return 1 << static_cast<int>(weapon) % kWeaponCount;
}

// Returns the point that was hit.
std::optional<Vec3> strike(Player& player, Vec3 way, const WeaponKind& kind) {
    constexpr int kHealthPerDamage = 10;
    const Vec3 eye = player.vars.origin + player.vars.viewOffset;
    abi::TraceResult trace{};
    engine.traceLine(eye, eye + way * kind.reach, abi::trace::kEverything, player.vars.edict, &trace);
    if (trace.fraction == 1 || engine.pointContents(trace.end) == abi::contents::kSky) return std::nullopt;
    showImpact(trace);
    if (Entity* victim = Entity::of(trace.hit)) victim->hit(kind.damage);
    if (Player* victim = Player::of(trace.hit))
        victim->hurtBy(player, static_cast<float>(kind.damage * kHealthPerDamage));
    return trace.end;
}

void shoot(Player& player, const WeaponKind& kind) {
    // An eye that is off the body's axis has been put at the muzzle by the engine.
    Vec3 muzzle = player.vars.origin + player.vars.viewOffset;
    if (Vec2(player.vars.viewOffset) == Vec2(0))
        muzzle += globals->forward * 20.0f + globals->right * 5.0f - globals->up * 4.0f;
    showFlash(muzzle);
    for (int pellet = 0; pellet < kind.pellets; ++pellet) {
        Vec3 way = globals->forward;
        for (const Vec3& across : {globals->right, globals->up})
            if (pellet > 0) way += across * engine.randomFloat(-kind.spread, kind.spread);
        showTracer(muzzle, strike(player, way, kind).value_or(muzzle + way * (kind.reach / 2)));
    }
}

}  // namespace

void Weapons::describe(Fields& fields) {
    fields("weapon", weapon_);
    fields("last", last_);
    fields("rounds", rounds_);
    fields("shells", shells_);
    fields("spare", spareShells_);
    fields("busy", busySeconds_);
}

void Weapons::give(abi::EntityVars& vars, Weapon weapon) {
    vars.weapons |= bitOf(weapon);
    select(vars, weapon);
}

void Weapons::share(abi::EntityVars& vars, const abi::EntityVars& finder) {
    for (const Weapon weapon : {Weapon::Wrench, Weapon::Pistol, Weapon::Scattergun})
        if (finder.weapons & ~vars.weapons & bitOf(weapon)) give(vars, weapon);
}

const char* Weapons::heldModel() const {
    return kindOf(weapon_).heldModel;
}

bool Weapons::addShells() {
    constexpr int kInBox = 6;
    if (spareShells_ >= kMostSpareShells) return false;
    spareShells_ = std::min(spareShells_ + kInBox, kMostSpareShells);
    return true;
}

bool Weapons::obey(abi::EntityVars& vars, std::string_view command) {
    const auto named =
        std::ranges::find_if(kWeaponKinds, [&](const WeaponKind& kind) { return command == kind.command; });
    if (named != std::end(kWeaponKinds)) {
        select(vars, static_cast<Weapon>(named - kWeaponKinds));
    } else if (command == "lastinv") {
        select(vars, last_);
    } else if (command == "invnext" || command == "invprev") {
        cycle(vars, command == "invnext" ? 1 : kWeaponCount - 1);
    } else {
        return false;
    }
    return true;
}

void Weapons::select(abi::EntityVars& vars, Weapon weapon) {
    if (weapon == weapon_ || (vars.weapons & bitOf(weapon)) == 0) return;
    last_ = std::exchange(weapon_, weapon);
    wantsReload_ = false;
    vars.viewModel = engine.allocateString(kindOf(weapon).model);
    animate(vars, WeaponAnimation::Draw, 0.3f);
}

void Weapons::cycle(abi::EntityVars& vars, int by) {
    for (int steps = 1; steps < kWeaponCount; ++steps) {
        const auto next = static_cast<Weapon>((static_cast<int>(weapon_) + steps * by) % kWeaponCount);
        if (vars.weapons & bitOf(next)) return select(vars, next);
    }
}

void Weapons::animate(abi::EntityVars& vars, WeaponAnimation animation, float seconds) {
    busySeconds_ = seconds;
    vars.weaponAnimation = static_cast<int>(animation);
    Message(abi::message::kWeaponAnimation, vars.edict).bytes(animation, 0);
}

void Weapons::handle(Player& player, int pressed) {
    abi::EntityVars& vars = player.vars;
    busySeconds_ = std::max(busySeconds_ - globals->frameTime, 0.0f);
    wantsReload_ |= (pressed & abi::button::kReload) != 0;
    if (pressed & abi::button::kAttack2) cycle(vars, 1);
    if (busySeconds_ > 0 || weapon_ == Weapon::None) return;

    // The scattergun waits to be asked, so that there is time to do it by hand.
    const bool attacks = vars.buttons & abi::button::kAttack;
    const bool empty = kindOf(weapon_).magazine > 0 && loaded() <= 0;
    if (std::exchange(wantsReload_, false) || (empty && (attacks || weapon_ == Weapon::Pistol))) {
        reload(player);
    } else if (attacks) {
        attack(player);
    }
}

void Weapons::attack(Player& player) {
    const WeaponKind& kind = kindOf(weapon_);
    animate(player.vars, WeaponAnimation::Attack, kind.seconds);
    if (kind.magazine == 0) {
        const bool lands = strike(player, globals->forward, kind).has_value();
        return player.play(abi::Channel::Weapon, lands ? sound::kClunk : kind.sound, 1,
                           engine.randomInteger(110, 130));
    }
    --loaded();
    player.play(abi::Channel::Weapon, kind.sound, 1, engine.randomInteger(96, 104));
    shoot(player, kind);
}

void Weapons::reload(Entity& player) {
    const int magazine = kindOf(weapon_).magazine;
    int added = magazine - std::clamp(loaded(), 0, magazine);
    if (added == 0) return;
    if (weapon_ == Weapon::Scattergun) {
        if (spareShells_ <= 0) return loaded() <= 0 ? select(player.vars, Weapon::Pistol) : void();
        added = std::min(added, spareShells_);
        spareShells_ -= added;
    }
    loaded() += added;
    player.play(abi::Channel::Item, sound::kReload);
    animate(player.vars, WeaponAnimation::Reload, 1);
}

void Weapons::report(const abi::EntityVars& vars, Status& status) {
    constexpr int kNone = 255;
    constexpr int kShells = 1;
    const int magazine = kindOf(weapon_).magazine;
    status.magazine = static_cast<uint8_t>(magazine);
    status.loaded = static_cast<uint8_t>(loaded());
    status.spare = static_cast<uint8_t>(weapon_ == Weapon::Scattergun ? spareShells_ : 0);

    for (int id = 1; !told_ && id < kWeaponCount; ++id) {
        const bool takesShells = id == static_cast<int>(Weapon::Scattergun);
        // Two kinds of ammunition with their limits, the slot, the place in it, the number and flags.
        Message("WeaponList", vars.edict)
            .text(kWeaponKinds[id].command)
            .bytes(takesShells ? kShells : kNone, kMostSpareShells, kNone, 0, id - 1, 0, id, 0);
    }
    const glm::ivec3 now(static_cast<int>(weapon_), loaded(), spareShells_);
    if (std::exchange(told_, now) == now || weapon_ == Weapon::None) return;
    Message("CurWeapon", vars.edict).bytes(1, weapon_, magazine > 0 ? loaded() : kNone);
    Message("AmmoX", vars.edict).bytes(kShells, spareShells_);
}

}  // namespace fl::range
