#include "lambdavr/game/together/guest_level.h"

#include <algorithm>

#include "core/base/error.h"
#include "lambdavr/game/libraries/info_text.h"
#include "lambdavr/game/protocol/presence.h"
#include "lambdavr/game/protocol/whole_ms.h"
#include "lambdavr/game/protocol/wire/happenings.h"

namespace fl::together {

GuestLevel::GuestLevel(server::Replica& replica, Recorder& recorder, protocol::LevelInfo level,
                       uint32_t serial)
    : replica_(replica), recorder_(recorder), hostsSerial_(std::exchange(level.serial, serial)) {
    recorder_.next = {};
    recorder_.isOpen = false;
    replica_.enter(level);
    snapshot_.level = std::make_shared<protocol::LevelInfo>(std::move(level));
}

void GuestLevel::take(wire::Bulletin bulletin) {
    if (bulletin.growth) {
        const auto grown = std::make_shared<protocol::LevelInfo>(*snapshot_.level);
        wire::grow(*grown, *bulletin.growth);
        replica_.learn(*grown);
        snapshot_.level = grown;
    }
    if (bulletin.seat) {
        if (slot_ != 0) fail("it gives the guest a second slot");
        slot_ = bulletin.seat->slot;
    }
    if (bulletin.lightStyles) snapshot_.lightStyles = *std::move(bulletin.lightStyles);
    if (bulletin.sky) snapshot_.sky = *std::move(bulletin.sky);
    if (bulletin.infos) infos_ = *std::move(bulletin.infos);
    if (bulletin.moveRules) {
        moveRules_ = *std::move(bulletin.moveRules);
        if (hasBegun()) replica_.setRules(moveRules_);
    }
    if (!bulletin.happenings.empty()) {
        wire::BitReader in(bulletin.happenings);
        wire::read(in, *snapshot_.level, happenings_);
    }
}

void GuestLevel::take(ByteSpan unreliable) {
    wire::BitReader in(unreliable);
    if (in.bits(wire::kLevelBits) != hostsSerial_ % (1 << wire::kLevelBits) || slot_ == 0) return;
    timeline_.add(states_.read(in));
    commands_.note({timeline_.newest().lastCommand + in.natural(), in.bits(1) != 0});
    wire::read(in, *snapshot_.level, happenings_);
    if (!hasBegun()) begin();
}

void GuestLevel::begin() {
    replica_.seat(slot_);
    replica_.setRules(moveRules_);
    clock_ = ViewClock(timeline_.newest().timeMs);
    showLevel();
    prediction_.reconcile(replica_, timeline_, clock_.ms());
    if (!hasBegun()) fail("it puts the guest on something that is not there");
    describePlayer({});
}

void GuestLevel::runFrame(const protocol::PlayerCommand& input, double seconds, bool isSample) {
    constexpr int64_t kMostUnconfirmedMs = 1500;
    firstOfFrame_ = UINT32_MAX;
    protocol::PlayerCommand left = input;
    protocol::forEachStep(unsimulatedMs_, seconds, [&](int ms) {
        if (!recorder_.isOpen) return moveOn(ms);
        command(left, ms, isSample);
        left.impulse = 0;
    });
    recorder_.next = {};
    const float turnDegrees = replica_.takeTurnDegrees();

    const Vec3 foretold = recorder_.footing().origin;
    prediction_.reconcile(replica_, timeline_, clock_.ms());
    const std::span<const protocol::NumberedCommand> unconfirmed = prediction_.unconfirmed();
    timeline_.forgetBefore(unconfirmed.empty() ? clock_.ms() : unconfirmed.front().viewMs);

    // A player whose host has fallen silent stands still, rather than walk on to be put back later.
    int64_t unconfirmedMs = 0;
    for (const protocol::NumberedCommand& one : unconfirmed) unconfirmedMs += one.ms;
    recorder_.isOpen =
        unconfirmedMs < kMostUnconfirmedMs && unconfirmed.size() + 5 < wire::kMostUnconfirmedCommands;

    describePlayer(input.viewAngles + Vec3(0, turnDegrees, 0));
    describeMembers();
    protocol::PlayerState& player = snapshot_.player;
    player.correction = player.origin - foretold;
    if (turnDegrees != 0) player.forcedTurn = {protocol::ForcedTurn::Kind::Add, {0, turnDegrees, 0}};
    snapshot_.happenings = std::exchange(happenings_, {});
    std::ranges::move(replica_.takeSounds(), std::back_inserter(snapshot_.happenings.sounds));
}

void GuestLevel::command(const protocol::PlayerCommand& input, int ms, bool isSample) {
    constexpr int kAimsAfterTriggerMs = 500;  // A charged shot or a throw comes after its release.
    constexpr int kPickedUpMs = 600;
    protocol::NumberedCommand wanted = std::exchange(recorder_.next, {});
    recorder_.next.posture = wanted.posture;  // For the other steps of a long frame.
    wanted.ms = ms;
    wanted.viewMs = clock_.ms();
    wanted.input = input;
    aimsForMs_ = input.buttons & (abi::button::kAttack | abi::button::kAttack2)
                     ? kAimsAfterTriggerMs
                     : std::max(aimsForMs_ - ms, 0);
    const wire::Detail detail = aimsForMs_ > 0 ? wire::Detail::ToAimBy
                                : isSample     ? wire::Detail::ToBeSeen
                                               : wire::Detail::AsBefore;
    protocol::NumberedCommand sent = commands_.add(wanted, detail);

    firstOfFrame_ = std::min(firstOfFrame_, sent.number);
    for (const protocol::EntityHandle item : sent.collected)
        hiddenUntilMs_[item.index] = clock_.ms() + kPickedUpMs;
    if (wanted.posture) presence_ = protocol::presenceOf(*wanted.posture, {});

    // The hand would go on pressing until it heard that the game had looked, and so press again.
    recorder_.outcome.searched = (input.buttons & abi::button::kUse) != 0;

    // The recorder has run the body's own moves.
    replica_.run({.number = sent.number, .ms = ms, .input = sent.input}, server::Replica::Run::First);
    moveOn(ms);
    prediction_.add(std::move(sent), replica_.moveState());
}

void GuestLevel::moveOn(int ms) {
    clock_.advance(ms, timeline_.newest().timeMs);
    showLevel();
}

int GuestLevel::knownModel(int index) const {
    return static_cast<size_t>(index) < snapshot_.level->models.size() ? index : 0;
}

void GuestLevel::showLevel() {
    timeline_.entitiesAt(clock_.ms(), snapshot_.entities, traits_);
    std::erase_if(hiddenUntilMs_, [&](const auto& item) { return item.second <= clock_.ms(); });
    for (abi::EntityState& state : snapshot_.entities) {
        state.modelIndex = knownModel(state.modelIndex);
        state.weaponModel = knownModel(state.weaponModel);
        if (hiddenUntilMs_.contains(state.index)) state.effects |= abi::effect::kNoDraw;
    }
    snapshot_.time = static_cast<double>(clock_.ms()) / 1000;
    snapshot_.unsimulatedTime = static_cast<float>(unsimulatedMs_ / 1000);
    replica_.show(snapshot_.entities, traits_, snapshot_.time);
}

// The player is shown as the host last had them, and not in the past.
void GuestLevel::describePlayer(Vec3 viewAngles) {
    const wire::Moment& newest = timeline_.newest();
    protocol::PlayerState& player = snapshot_.player;
    player = {.index = slot_,
              .viewAngles = viewAngles,
              .viewEntity = newest.viewEntity,
              .clientData = newest.clientData};
    player.clientData.viewModel = knownModel(player.clientData.viewModel);
    replica_.describe(player);

    const auto told = std::ranges::find(newest.entities, slot_, &abi::EntityState::index);
    const auto shown = std::ranges::find(snapshot_.entities, slot_, &abi::EntityState::index);
    if (told == newest.entities.end() || shown == snapshot_.entities.end()) return;
    *shown = *told;
    shown->modelIndex = knownModel(told->modelIndex);
    shown->weaponModel = knownModel(told->weaponModel);
    shown->origin = player.origin;
    shown->angles = {0, viewAngles.y, 0};
}

void GuestLevel::describeMembers() {
    snapshot_.members = timeline_.newest().members;
    for (protocol::Member& member : snapshot_.members) {
        member.info = infos_[member.slot - 1];
        member.name = libraries::infoValue(member.info, "name");
        member.presence = member.slot == slot_ ? presence_ : timeline_.presenceAt(clock_.ms(), member.slot);
    }
}

Bytes GuestLevel::packet() {
    wire::BitWriter out;
    out.bits(hostsSerial_, wire::kLevelBits);
    out.bits(states_.newest(), 16);
    commands_.write(out);
    return std::move(out).take();
}

protocol::WeaponForecast GuestLevel::forecast() const {
    return {timeline_.newest().clientData, timeline_.newest().weapons, prediction_.unconfirmed(),
            firstOfFrame_};
}

}  // namespace fl::together
