#include "lambdavr/game/client/entities/library_poser.h"

#include <algorithm>
#include <cmath>

#include "goldsrc/files/file_view.h"
#include "lambdavr/game/client/effects/catalogue.h"

namespace fl::client::inline FL_WIDTH {
namespace {

constexpr size_t kMaxDrawings = 8;

bool isSaneBone(const scene::BoneMatrix& bone) {
    const Vec4 sum = glm::abs(bone[0]) + glm::abs(bone[1]) + glm::abs(bone[2]);
    return goldsrc::isSane(sum.x + sum.y + sum.z + sum.w);
}

void showAtRest(abi::ClientEntity& entity, const Motion& motion) {
    abi::EntityState& state = entity.current;
    const auto toByte = [](float value) { return static_cast<uint8_t>(std::lround(value)); };
    std::ranges::transform(motion.animation().controllers, state.controllers, toByte);
    std::ranges::transform(motion.animation().blending, state.blending, toByte);
    state.angles = entity.angles;

    abi::Latched& latched = entity.latched;
    latched = {.animationTime = state.animationTime,
               .sequenceTime = static_cast<float>(motion.fadeStart()),
               .origin = entity.origin,
               .angles = entity.angles,
               .sequence = motion.fading().sequence,
               .frame = motion.fading().frame};
    std::ranges::transform(motion.fading().blending, latched.sequenceBlending, toByte);
    std::ranges::copy(state.controllers, latched.controllers);
    std::copy_n(state.blending, std::size(latched.blending), latched.blending);
}

}  // namespace

std::span<const LibraryPoser::Drawing> LibraryPoser::draw(abi::ClientEntity& subject, const Motion& motion,
                                                          double now) {
    const abi::EntityState received = subject.current;
    showAtRest(subject, motion);
    entity = &subject;
    model = subject.model;
    time = now;
    drawings_.clear();
    beginDrawing();
    renderer->drawModel(abi::StudioRenderer::kDraw);
    entity = nullptr;
    subject.current = received;
    return drawings_;
}

// A glow shell is drawn with forced flags. The engine makes its own.
void LibraryPoser::drawBodyPart() {
    if (entity == nullptr || forcedFaceFlags != 0 || std::exchange(recorded_, model) == model) return;
    const goldsrc::Model* source = effects::Catalogue::sourceOf(model);
    if (source == nullptr || !source->studio || drawings_.size() == kMaxDrawings) return;
    if (std::ranges::all_of(std::span(bones).first(source->studio->bones.size()), isSaneBone))
        drawings_.push_back({source, entity->current.body, entity->current.skin, bones});
}

}  // namespace fl::client::inline FL_WIDTH
