#include "lambdavr/game/server/physics/local_trees.h"

namespace fl::server {
namespace {

constexpr float kCellUnits = 64;

// A line belongs to the cell that its middle is in, and may reach this far each way: enough for a stair.
constexpr float kReachUnits = 24;

// A cell's copy holds for this far from its centre. The spare unit covers rounding, as far out as maps go.
constexpr float kHalfSideUnits = kCellUnits / 2 + kReachUnits + 1;
constexpr float kFarthestUnits = 1 << 16;

// Real cells have tens of nodes. Together they stay under about 8 MB.
constexpr size_t kMaxNodesInCell = 1024;
constexpr size_t kMaxNodes = 1 << 18;
constexpr size_t kMaxCells = 1 << 15;
constexpr int32_t kWholeTree = INT32_MAX;

// False for NaN.
bool isWithin(const Vec3& vector, float most) {
    return std::abs(vector.x) <= most && std::abs(vector.y) <= most && std::abs(vector.z) <= most;
}

}  // namespace

world::Tree LocalTrees::around(const goldsrc::Bsp& map, world::Hull hull, const Vec3& start,
                               const Vec3& end) {
    const world::Tree whole = world::treeOf(map, 0, hull);
    const Vec3 middle = (start + end) / 2.0f;
    if (!isWithin(end - start, 2 * kReachUnits) || !isWithin(middle, kFarthestUnits)) return whole;

    const glm::uvec3 cell((middle + kFarthestUnits) / kCellUnits);
    const uint64_t key = (uint64_t{cell.x} << 16 | cell.y) << 32 | cell.z << 16 | static_cast<unsigned>(hull);
    if (nodes_.size() > kMaxNodes || roots_.size() > kMaxCells) clear();
    const auto [root, isNew] = roots_.try_emplace(key);
    if (isNew) {
        nodeLimit_ = nodes_.size() + kMaxNodesInCell;
        root->second = copyNear(whole, whole.root, (Vec3(cell) + 0.5f) * kCellUnits - kFarthestUnits);
        if (nodes_.size() == nodeLimit_) root->second = kWholeTree;
    }
    return root->second == kWholeTree ? whole : world::Tree{nodes_.data(), root->second};
}

int32_t LocalTrees::copyNear(const world::Tree& whole, int32_t node, const Vec3& centre) {
    while (node >= 0 && nodes_.size() < nodeLimit_) {
        const auto& [plane, children] = whole.nodes[node];
        const float height = plane.heightOf(centre);
        if (std::abs(height) > glm::dot(glm::abs(plane.normal), Vec3(kHalfSideUnits))) {
            node = children[height < 0 ? 1 : 0];
            continue;
        }
        const size_t copy = nodes_.size();
        nodes_.push_back({plane});
        const std::array near{copyNear(whole, children[0], centre), copyNear(whole, children[1], centre)};
        nodes_[copy].children = near;
        return static_cast<int32_t>(copy);
    }
    return node;
}

void LocalTrees::clear() {
    roots_.clear();
    nodes_.clear();
}

}  // namespace fl::server
