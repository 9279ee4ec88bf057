#include "lambdavr/game/avatar/hands/shells.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "lambdavr/game/client/entities/generated_model.h"

namespace fl::hands {
namespace {

using goldsrc::StudioMesh;

Vec3 nearestOnEdge(Vec3 from, Vec3 to, Vec3 point) {
    const Vec3 edge = to - from;
    return from + edge * confine(glm::dot(point - from, edge) / glm::dot(edge, edge), 0.0f, 1.0f);
}

Vec3 normalOf(const Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    return glm::cross(b - a, c - a);
}

bool liesOver(const Triangle& triangle, Vec3 normal, Vec3 point) {
    const auto isInside = [&](Vec3 from, Vec3 to) {
        return glm::dot(glm::cross(to - from, point - from), normal) > 0;
    };
    const auto& [a, b, c] = triangle.corners;
    return isInside(a, b) && isInside(b, c) && isInside(c, a);
}

using CornerKey = std::array<uint32_t, 4>;

struct CornerHash {
    size_t operator()(const CornerKey& key) const {
        return std::hash<std::string_view>()({reinterpret_cast<const char*>(key.data()), sizeof key});
    }
};

CornerKey keyOf(const Triangle& triangle, size_t corner) {
    const Vec3 place = triangle.corners[corner];
    return std::bit_cast<CornerKey>(
        std::array<float, 4>{place.x, place.y, place.z, static_cast<float>(triangle.bones[corner])});
}

}  // namespace

float Triangle::area() const {
    return glm::length(normalOf(*this)) / 2;
}

Vec3 Triangle::nearestTo(Vec3 point) const {
    const auto& [a, b, c] = corners;
    if (const Vec3 normal = normalOf(*this); liesOver(*this, normal, point))
        return point - normal * (glm::dot(point - a, normal) / glm::dot(normal, normal));
    return std::ranges::min(
        {nearestOnEdge(a, b, point), nearestOnEdge(b, c, point), nearestOnEdge(c, a, point)}, {},
        [&](Vec3 place) { return glm::distance(place, point); });
}

bool Triangle::isCrossedBy(Vec3 from, Vec3 to) const {
    const Vec3 normal = normalOf(*this);
    const float before = glm::dot(from - corners[0], normal);
    const float after = glm::dot(to - corners[0], normal);
    return before * after < 0 && liesOver(*this, normal, glm::mix(from, to, before / (before - after)));
}

std::vector<Triangle> trianglesOf(const goldsrc::StudioModel& model, const world::Bones& bones) {
    std::vector<Triangle> triangles;
    const auto add = [&](const StudioMesh& mesh, bool usual) {
        for (size_t index = 0; index < mesh.indices.size(); ++index) {
            if (index % 3 == 0) triangles.push_back({.texture = model.textureOf(mesh, 0), .usual = usual});
            const goldsrc::StudioVertex& vertex = mesh.vertices[mesh.indices[index]];
            triangles.back().corners[index % 3] = bones[vertex.bone] * vertex.position;
            triangles.back().bones[index % 3] = vertex.bone;
        }
    };
    for (const goldsrc::BodyPart& part : model.bodyParts) {
        for (const goldsrc::BodyVariant& variant : part.variants) {
            for (const StudioMesh& mesh : variant.meshes) add(mesh, &variant == part.variants.data());
        }
    }
    return triangles;
}

std::vector<Shell> shellsOf(std::vector<Triangle>& triangles) {
    std::vector<size_t> joined(triangles.size());
    std::iota(joined.begin(), joined.end(), 0);
    const auto rootOf = [&](size_t index) {
        while (joined[index] != index) index = joined[index] = joined[joined[index]];
        return index;
    };
    std::unordered_map<CornerKey, size_t, CornerHash> firstUsers(triangles.size());
    for (size_t index = 0; index < triangles.size(); ++index) {
        for (size_t corner = 0; corner < 3; ++corner) {
            const size_t first = firstUsers.try_emplace(keyOf(triangles[index], corner), index).first->second;
            const size_t root = rootOf(first);
            joined[rootOf(index)] = root;
        }
    }

    std::vector<Shell> shells(triangles.size());
    for (size_t index = 0; index < triangles.size(); ++index) {
        Triangle& triangle = triangles[index];
        Shell& shell = shells[rootOf(index)];
        if (shell.triangles.empty()) shell.bounds = {triangle.corners[0], triangle.corners[0]};
        shell.triangles.push_back(&triangle);
        for (const uint8_t bone : triangle.bones) shell.bones.set(bone);
        for (const Vec3& corner : triangle.corners) shell.bounds = shell.bounds.joinedWith({corner, corner});
    }
    std::erase_if(shells, [](const Shell& shell) { return shell.triangles.empty(); });
    return shells;
}

goldsrc::ModelPtr withoutTriangles(const goldsrc::Model& model, const std::vector<bool>& hidden) {
    const goldsrc::StudioModel& whole = *model.studio;
    goldsrc::StudioModel copy = client::stillCopyOf(whole);
    copy.textures.assign(whole.textures.size(), {.image = goldsrc::chequeredImage()});

    auto isHidden = hidden.begin();
    const auto trim = [&](StudioMesh& mesh) {
        const std::vector<uint32_t> all = std::exchange(mesh.indices, {});
        for (auto first = all.begin(); first != all.end(); first += 3) {
            if (!*isHidden++) mesh.indices.insert(mesh.indices.end(), first, first + 3);
        }
        if (mesh.indices.empty()) return;
        for (const std::vector<int>& skin : whole.skins)
            copy.textures[skin[mesh.skinSlot]] = whole.textures[skin[mesh.skinSlot]];
    };
    for (goldsrc::BodyPart& part : copy.bodyParts) {
        for (goldsrc::BodyVariant& variant : part.variants) {
            std::ranges::for_each(variant.meshes, trim);
            std::erase_if(variant.meshes, [](const StudioMesh& mesh) { return mesh.indices.empty(); });
        }
    }
    return client::generatedModel(model.name, copy);
}

}  // namespace fl::hands
