#include "lambdavr/game/client/entities/view_model.h"

#include <utility>

#include <glm/gtc/quaternion.hpp>

#include "goldsrc/world/angles.h"

namespace fl::client::inline FL_WIDTH {

void ViewModel::hold(const abi::Model* model, int sequence, float time) {
    entity.model = model;
    if (std::exchange(held, model) != model) animate(sequence, 0, time);
}

void ViewModel::animate(int sequence, int body, float time) {
    abi::EntityState& state = entity.current;
    state.sequence = sequence;
    state.body = body;
    state.animationTime = time;
    state.frameRate = 1;
    restarted = true;
}

void ViewModel::place(const View& view) {
    const Pose eye = view.head;
    const Quat eyeFromModel = glm::quat_cast(Mat3(Vec3(0, 0, -1), Vec3(-1, 0, 0), Vec3(0, 1, 0)));
    entity.origin = eye * Vec3(0, -1, 0);  // Models are made for GoldSrc, which lowers them so.
    entity.angles = world::viewAnglesOf(eye.orientation * eyeFromModel) * Vec3(-1, 1, 1);
    for (Vec3& attachment : entity.attachments) attachment = view.muzzle().value_or(entity.origin);
}

}  // namespace fl::client::inline FL_WIDTH
