// The weapon that the player sees themselves holding.
#pragma once

#include "goldsrc/abi/client_entity.h"
#include "lambdavr/game/client/entities/view.h"

namespace fl::client::inline FL_WIDTH {

struct ViewModel {
    // Call once a frame. A new model starts at `sequence`.
    void hold(const abi::Model* model, int sequence, float time);
    void animate(int sequence, int body, float time);
    void place(const View& view);

    abi::ClientEntity entity{};  // The library may change it.
    const abi::Model* held = nullptr;
    bool restarted = false;  // Its animation began afresh since it was last drawn.
};

}  // namespace fl::client::inline FL_WIDTH
