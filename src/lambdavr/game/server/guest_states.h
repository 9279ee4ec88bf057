// Gathers what each guest is to be told.
#pragma once

#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {

protocol::LibraryIdentity identityOfLibrary(const Engine& engine);

class GuestStates {
public:
    explicit GuestStates(Engine& engine) : engine_(engine) {}

    // For the acting player.
    const protocol::GuestState& capture();

private:
    void addHiddenEntities(const Box& near, std::vector<abi::EntityState>& states) const;
    protocol::Traits traitsOf(const Edict& entity, const Box& near) const;
    void count(protocol::Tally& tally) const;

    Engine& engine_;
    std::array<protocol::GuestState, protocol::kMaxSlots> states_;
    std::array<Box, protocol::kMaxSlots> near_{};
    libraries::SharedPtr<protocol::Weapons> weapons_ = libraries::makeShared<protocol::Weapons>();
};

}  // namespace fl::server::inline FL_WIDTH
