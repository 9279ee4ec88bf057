#include "lambdavr/game/client/entities/studio_poser.h"

#include <algorithm>

#include "core/base/text.h"

namespace fl::client {
namespace {

Pose poseOf(const scene::BoneMatrix& matrix) {
    return {glm::conjugate(glm::normalize(glm::quat_cast(Mat3(matrix)))), Vec4(0, 0, 0, 1) * matrix};
}

void grow(std::optional<Box>& box, const Box& more) {
    box = box ? box->joinedWith(more) : more;
}

}  // namespace

const StudioPoser::BoneBoxes& StudioPoser::boxesOf(const goldsrc::StudioModel& model) {
    const auto [entry, added] = boxes_.try_emplace(&model, model.bones.size());
    BoneBoxes& boxes = entry->second;
    if (!added) return boxes;
    for (const goldsrc::BodyPart& part : model.bodyParts) {
        for (const goldsrc::BodyVariant& variant : part.variants) {
            for (const goldsrc::StudioMesh& mesh : variant.meshes) {
                for (const goldsrc::StudioVertex& vertex : mesh.vertices) {
                    grow(boxes[vertex.bone], {vertex.position, vertex.position});
                }
            }
        }
    }
    return boxes;
}

template <typename MatrixOf>
scene::StudioInstance& StudioPoser::addEach(scene::Scene& scene, const goldsrc::Model& model, Vec3 origin,
                                            const MatrixOf& matrixOf) {
    const auto firstBone = static_cast<uint32_t>(scene.bones.size());
    std::optional<Box> bounds;
    for (size_t bone = 0; const std::optional<Box>& box : boxesOf(*model.studio)) {
        const scene::BoneMatrix& matrix = scene.bones.emplace_back(matrixOf(bone++));
        if (box) grow(bounds, scene::transformed(*box, matrix));
    }
    return scene.studioModels.emplace_back(scene::StudioInstance{
        .model = &model, .firstBone = firstBone, .bounds = bounds.value_or(Box{origin, origin}).grownBy(1)});
}

[[gnu::flatten]] scene::StudioInstance& StudioPoser::add(scene::Scene& scene, const goldsrc::Model& model,
                                                         const world::Bones& bones, Vec3 origin,
                                                         Vec3 stretch) {
    return addEach(scene, model, origin, [&](size_t bone) {
        scene::BoneMatrix matrix = scene::matrixOf(bones[bone]);
        for (int axis = 0; axis < 3; ++axis) {
            matrix[axis] *= stretch[axis];
            matrix[axis].w += origin[axis] * (1 - stretch[axis]);
        }
        return matrix;
    });
}

scene::StudioInstance& StudioPoser::add(scene::Scene& scene, const goldsrc::Model& model,
                                        std::span<const scene::BoneMatrix> bones, Vec3 origin) {
    return addEach(scene, model, origin, [&](size_t bone) { return bones[bone]; });
}

void moveBones(const scene::BoneMatrix& pinned, const Pose& pose, std::span<scene::BoneMatrix> bones) {
    const float scale = std::cbrt(glm::determinant(Mat3(pinned)));
    const Pose from{poseOf(pinned / scale).orientation, Vec4(0, 0, 0, 1) * pinned};
    const scene::BoneMatrix move = scene::matrixOf(pose * from.inverse());
    for (scene::BoneMatrix& bone : bones) bone = Mat4(bone) * move;
}

void pinBones(const goldsrc::StudioModel& model, int pinned, const Pose& pose, world::Bones& bones) {
    const std::span<Pose> used = std::span(bones).first(model.bones.size());
    const Pose move = pose * bones[pinned].inverse();
    for (Pose& bone : used) bone = move * bone;
}

void putInFist(scene::Scene& scene, const Fist& fist) {
    scene::StudioInstance& instance = scene.studioModels.back();
    instance.holder = fist.holder;
    if (fist.holder != scene::Holder::LeftHand) return;

    const Vec3 normal = fist.pose.orientation * Vec3(0, 1, 0);
    const auto mirrored = [&](scene::BoneMatrix matrix) {
        const Vec4 height = matrix * normal - Vec4(0, 0, 0, glm::dot(normal, fist.pose.position));
        for (int axis = 0; axis < 3; ++axis) matrix[axis] -= 2 * normal[axis] * height;
        return matrix;
    };
    for (scene::BoneMatrix& bone : std::span(scene.bones).subspan(instance.firstBone)) bone = mirrored(bone);
    instance.bounds = scene::transformed(instance.bounds, mirrored(scene::matrixOf({})));
}

void followBones(const goldsrc::StudioModel& model, const Pose& root, world::Bones& bones,
                 const goldsrc::StudioModel& leader, std::span<const scene::BoneMatrix> leaderBones) {
    for (size_t index = 0; const goldsrc::Bone& bone : model.bones) {
        const auto shared = std::ranges::find_if(leader.bones, [&](const goldsrc::Bone& other) {
            return equalsIgnoringCase(other.name, bone.name);
        });
        bones[index] = shared != leader.bones.end()
                           ? poseOf(leaderBones[shared - leader.bones.begin()])
                           : (bone.parent < 0 ? root : bones[bone.parent]) * bones[index];
        ++index;
    }
}

}  // namespace fl::client
