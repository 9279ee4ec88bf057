#include "lambdavr/game/protocol/wire/state_rows.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "goldsrc/world/angles.h"

namespace fl::wire {
namespace {

constexpr Column kExact{Column::kExactFloat, 16};
constexpr Column kPoint{32, 7};
constexpr Column kAngle{65536 / 360.0f, 8};
constexpr Column kSeconds{1000, 6};
constexpr Column kAmount{256, 6};

struct OwnFields {
    int32_t timeMs = 0;
    uint32_t lastCommand = 0;
    protocol::MoveState move;
    protocol::Tally tally;
    int32_t viewEntity = 0;
    abi::ClientData data{};
};

constexpr Layout<OwnFields> kOwn = [] {
    Layout<OwnFields> layout;
    layout.set(FL_FIELD(OwnFields, timeMs), {.order = 6});
    layout.set(FL_FIELD(OwnFields, lastCommand), {.order = 3});
    layout.set(offsetof(OwnFields, move), offsetof(protocol::MoveState, carrier), kExact);

    // Well within what a guest takes for agreement. Heights stay exact, so that it stands on its floor.
    layout.set(offsetof(OwnFields, move.origin), sizeof(Vec2), {128, 10});
    layout.set(offsetof(OwnFields, move.velocity), sizeof(Vec2), {8, 8});
    layout.set(FL_FIELD(OwnFields, tally.placedAngles), kAngle);
    layout.set(FL_FIELD(OwnFields, data.origin), kPoint);
    layout.set(FL_FIELD(OwnFields, data.velocity), kPoint);
    layout.set(FL_FIELD(OwnFields, data.punchAngles), kAngle);
    layout.set(FL_FIELD(OwnFields, data.viewOffset), kPoint);
    layout.set(FL_FIELD(OwnFields, data.health), kExact);
    layout.set(FL_FIELD(OwnFields, data.maxSpeed), kAmount);
    layout.set(FL_FIELD(OwnFields, data.fov), kAmount);
    layout.set(FL_FIELD(OwnFields, data.nextAttack), kExact);
    layout.set(FL_FIELD(OwnFields, data.user.floats), kExact);
    layout.set(FL_FIELD(OwnFields, data.user.vectors), kExact);
    layout.set(FL_FIELD(OwnFields, move.allowance), {.order = 3});

    layout.putFirst(FL_FIELD(OwnFields, timeMs));
    layout.putFirst(FL_FIELD(OwnFields, lastCommand));
    layout.putFirst(FL_FIELD(OwnFields, move.allowance));
    layout.putFirst(FL_FIELD(OwnFields, move.origin));
    layout.putFirst(FL_FIELD(OwnFields, move.velocity));
    layout.putFirst(FL_FIELD(OwnFields, move.oldButtons));
    return layout;
}();

struct Limb {
    Vec3 position;
    Vec3 angles;
};

struct MemberFields {
    Limb head;
    std::array<Limb, 2> hands;
    std::array<int32_t, 2> hasHand{};
    int32_t weaponHand = 0;
    int32_t pingMs = 0;
    int32_t frags = 0;
    int32_t alive = 0;
};

constexpr Layout<MemberFields> kMember = [] {
    Layout<MemberFields> layout;
    for (size_t limb = 0; limb < 3; ++limb) {
        layout.set(limb * sizeof(Limb) + offsetof(Limb, position), sizeof(Vec3), {8, 2});
        layout.set(limb * sizeof(Limb) + offsetof(Limb, angles), sizeof(Vec3), {2048 / 360.0f, 3});
    }
    return layout;
}();

// Rounding a timer would move the shot to another command than the one that the guest has fired it in.
constexpr Layout<abi::WeaponData> kWeapon = [] {
    using Data = abi::WeaponData;
    Layout<Data> layout;
    layout.set(offsetof(Data, nextPrimaryAttack),
               offsetof(Data, reloading) - offsetof(Data, nextPrimaryAttack), kExact);
    layout.set(offsetof(Data, nextReload), offsetof(Data, zoomed) - offsetof(Data, nextReload), kExact);
    layout.set(FL_FIELD(Data, userFloats), kExact);
    return layout;
}();

struct EntityFields {
    int32_t isAway = 0;
    abi::EntityState state{};
    protocol::Traits traits;
};

constexpr Layout<EntityFields> kEntity = [] {
    Layout<EntityFields> layout;
    layout.set(FL_FIELD(EntityFields, state.messageTime), kSeconds);
    layout.set(FL_FIELD(EntityFields, state.origin), kPoint);
    layout.set(FL_FIELD(EntityFields, state.angles), kAngle);
    layout.set(FL_FIELD(EntityFields, state.frame), {8, 7});
    layout.set(FL_FIELD(EntityFields, state.scale), kAmount);
    layout.set(FL_FIELD(EntityFields, state.animationTime), {1000, 8});
    layout.set(FL_FIELD(EntityFields, state.frameRate), kAmount);
    layout.set(FL_FIELD(EntityFields, state.velocity), {8, 6});
    layout.set(FL_FIELD(EntityFields, state.bounds), {32, 10});
    layout.set(FL_FIELD(EntityFields, state.friction), kAmount);
    layout.set(FL_FIELD(EntityFields, state.gravity), kAmount);
    layout.set(FL_FIELD(EntityFields, state.baseVelocity), {8, 6});
    layout.set(FL_FIELD(EntityFields, state.fallVelocity), {1, 4});
    layout.set(FL_FIELD(EntityFields, state.fov), kAmount);
    layout.set(FL_FIELD(EntityFields, state.startPosition), kPoint);
    layout.set(FL_FIELD(EntityFields, state.endPosition), kPoint);
    layout.set(FL_FIELD(EntityFields, state.impactTime), kSeconds);
    layout.set(FL_FIELD(EntityFields, state.startTime), kSeconds);
    layout.set(FL_FIELD(EntityFields, state.user.floats), kSeconds);
    layout.set(FL_FIELD(EntityFields, state.user.vectors), kPoint);
    layout.set(FL_FIELD(EntityFields, traits.conveyor), kExact);
    layout.set(FL_FIELD(EntityFields, state.modelIndex), {.order = 7});
    layout.set(FL_FIELD(EntityFields, traits.className), {.order = 5});

    layout.putFirst(FL_FIELD(EntityFields, isAway));
    layout.putFirst(FL_FIELD(EntityFields, state.frame));
    layout.putFirst(FL_FIELD(EntityFields, state.animationTime));
    layout.putFirst(FL_FIELD(EntityFields, state.origin));
    layout.putFirst(FL_FIELD(EntityFields, state.angles));
    layout.putFirst(FL_FIELD(EntityFields, traits.className));
    layout.putFirst(FL_FIELD(EntityFields, traits.caps));
    return layout;
}();

bool isEntity(int index) {
    return index >= 0 && index < abi::kMaxEntities;
}

abi::ClientData withoutMovement(abi::ClientData data) {
    data.origin = data.velocity = data.punchAngles = data.viewOffset = Vec3(0);
    data.flags = data.waterLevel = data.waterType = data.inDuck = 0;
    data.stepSoundMs = data.duckMs = data.swimMs = data.waterJumpMs = 0;
    std::ranges::fill(data.physicsInfo, '\0');
    return data;
}

// It holds whatever was in memory before.
void clearPadding(abi::EntityState& state) {
    using State = abi::EntityState;
    auto* bytes = reinterpret_cast<std::byte*>(&state);
    std::fill(bytes + offsetof(State, entityFlags) + 1, bytes + offsetof(State, renderMode), std::byte{});
    std::fill(bytes + offsetof(State, renderColour) + 3, bytes + offsetof(State, renderFx), std::byte{});
}

// A guest knows better where it is, and does not see itself walk.
void forgetMovement(EntityFields& own) {
    abi::EntityState& state = own.state;
    state.origin = state.angles = state.velocity = state.baseVelocity = Vec3(0);
    state.frame = state.animationTime = state.frameRate = 0;
    state.sequence = state.gaitSequence = 0;
}

// A player's animation is stamped in every frame, so it crosses as its age.
void swapTimeAndAge(EntityFields& entity, int64_t nowMs) {
    float& time = entity.state.animationTime;
    if (entity.traits.flags & abi::flag::kClient)
        time = static_cast<float>(static_cast<double>(nowMs) / 1000 - time);
}

Limb limbOf(const Pose& pose) {
    return {pose.position, world::viewAnglesOf(pose.orientation)};
}

Pose poseOf(const Limb& limb) {
    return {world::orientationOf(limb.angles), limb.position};
}

MemberFields fieldsOf(const protocol::Member& member, bool isSeen) {
    MemberFields fields{.pingMs = member.pingMs, .frags = member.frags, .alive = member.alive};
    if (!isSeen) return fields;
    const protocol::Presence& presence = member.presence;
    fields.head = limbOf(presence.head);
    fields.weaponHand = presence.weaponHand;
    for (size_t side = 0; side < 2; ++side) {
        fields.hasHand[side] = presence.hands[side].has_value();
        if (const std::optional<Pose>& hand = presence.hands[side]) fields.hands[side] = limbOf(*hand);
    }
    return fields;
}

protocol::Member memberOf(int slot, const MemberFields& fields) {
    protocol::Member member{.slot = slot,
                            .pingMs = fields.pingMs,
                            .frags = fields.frags,
                            .alive = fields.alive != 0,
                            .presence = {.head = poseOf(fields.head), .weaponHand = fields.weaponHand != 0}};
    for (size_t side = 0; side < 2; ++side)
        if (fields.hasHand[side] != 0) member.presence.hands[side] = poseOf(fields.hands[side]);
    return member;
}

}  // namespace

StateTables tablesOf(const protocol::GuestState& state, uint32_t lastCommand) {
    const protocol::Snapshot& snapshot = state.snapshot;
    const int self = snapshot.player.index;
    const auto timeMs = static_cast<int32_t>(std::llround(snapshot.time * 1000));
    StateTables tables;
    tables.own.add(0, kOwn.pack({timeMs, lastCommand, state.move, state.tally, snapshot.player.viewEntity,
                                 withoutMovement(snapshot.player.clientData)}));

    for (const protocol::Member& member : snapshot.members) {
        const bool isSeen = member.slot != self && std::ranges::binary_search(snapshot.entities, member.slot,
                                                                              {}, &abi::EntityState::index);
        tables.members.add(member.slot, kMember.pack(fieldsOf(member, isSeen)));
    }
    for (int id = 0; const abi::WeaponData& weapon : state.weapons) {
        if (weapon.id != 0) tables.weapons.add(id, kWeapon.pack(weapon));
        ++id;
    }

    tables.entities.words.reserve(snapshot.entities.size() * kEntity.columns.size());
    for (size_t place = 0; place < snapshot.entities.size(); ++place) {
        EntityFields fields{0, snapshot.entities[place], state.traits[place]};
        clearPadding(fields.state);
        const int index = std::exchange(fields.state.index, 0);
        swapTimeAndAge(fields, timeMs);
        if (index == self) forgetMovement(fields);
        if (isEntity(index)) tables.entities.add(index, kEntity.pack(fields));
    }
    return tables;
}

void Departures::keepIn(Table& entities, const Table& before, double clockSeconds) {
    constexpr double kKeptSeconds = 10;
    Table all;
    all.words.reserve(std::max(entities.words.size(), before.words.size()));
    size_t next = 0;
    const auto copyBelow = [&](int limit) {
        for (; next < entities.ids.size() && entities.ids[next] < limit; ++next)
            all.add(entities.ids[next], entities.row(next));
    };
    for (size_t place = 0; const int index : before.ids) {
        const Row row = before.row(place++);
        copyBelow(index);
        if (next < entities.ids.size() && entities.ids[next] == index) continue;
        if (row.front() == 0) since_[index] = clockSeconds;
        if (clockSeconds > since_[index] + kKeptSeconds) continue;
        all.add(index, row);
        all.words[all.words.size() - row.size()] = 1;  // EntityFields::isAway.
    }
    copyBelow(abi::kMaxEntities);
    entities = std::move(all);
}

Moment momentOf(const StateTables& tables) {
    if (tables.own.ids.empty()) fail("it says nothing of the player");
    const OwnFields own = kOwn.unpack(tables.own.row(0));
    if (!isEntity(own.viewEntity) || !isEntity(own.move.carrier) ||
        (own.move.ground != -1 && !isEntity(own.move.ground)))
        fail("it names an entity that there cannot be");
    Moment moment{own.timeMs, own.lastCommand, own.move,
                  own.tally,  own.viewEntity,  withoutMovement(own.data)};

    for (size_t place = 0; const int slot : tables.members.ids) {
        if (slot == 0) fail("it takes the world for a player");
        moment.members.push_back(memberOf(slot, kMember.unpack(tables.members.row(place++))));
    }
    for (size_t place = 0; const int id : tables.weapons.ids)
        moment.weapons[id] = kWeapon.unpack(tables.weapons.row(place++));

    moment.entities.reserve(tables.entities.ids.size());
    for (size_t place = 0; const int index : tables.entities.ids) {
        EntityFields fields = kEntity.unpack(tables.entities.row(place++));
        swapTimeAndAge(fields, moment.timeMs);
        auto& [isAway, state, traits] = fields;
        if (isAway != 0) continue;
        if (index == 0) fail("it takes the world for an entity");
        state.index = index;
        for (int32_t* other : {&state.aimEntity, &state.owner, &traits.ground})
            if (!isEntity(*other)) *other = 0;
        traits.className = std::max(traits.className, 0);
        moment.entities.push_back(state);
        moment.traits.push_back(traits);
    }
    return moment;
}

StateTables writeChanges(BitWriter& out, const StateTables& before, StateTables now, size_t mostBytes) {
    return {writeChanges(out, kOwn.columns, before.own, std::move(now.own), mostBytes),
            writeChanges(out, kMember.columns, before.members, std::move(now.members), mostBytes),
            writeChanges(out, kWeapon.columns, before.weapons, std::move(now.weapons), mostBytes),
            writeChanges(out, kEntity.columns, before.entities, std::move(now.entities), mostBytes)};
}

StateTables readChanges(BitReader& in, const StateTables& before) {
    return {readChanges(in, kOwn.columns, before.own, 1),
            readChanges(in, kMember.columns, before.members, protocol::kMaxSlots + 1),
            readChanges(in, kWeapon.columns, before.weapons, std::tuple_size_v<protocol::Weapons>),
            readChanges(in, kEntity.columns, before.entities, abi::kMaxEntities)};
}

abi::EntityState rounded(const abi::EntityState& state) {
    return kEntity.unpack(kEntity.pack({.state = state})).state;
}

}  // namespace fl::wire
