#include "graphics/gpu/timer.h"

#include <array>

namespace fl::gpu {
namespace {

// Inside a multiview pass a timestamp takes one query for each view. lavapipe 25 does that after the pass
// too.
constexpr uint32_t kQueriesPerStamp = 2;

}  // namespace

Timer::Timer(const Device& device)
    : device_(device),
      queries_(device, vkCreateQueryPool,
               VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = 2 * kQueriesPerStamp},
               "creating a query pool") {}

void Timer::start(VkCommandBuffer commands) {
    if (device_.properties().limits.timestampComputeAndGraphics == VK_FALSE) return;
    vkCmdResetQueryPool(commands, queries_, 0, 2 * kQueriesPerStamp);
    // At the top of the pipe, it would count the rest of an earlier frame too.
    vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries_, 0);
    started_ = true;
}

void Timer::stop(VkCommandBuffer commands) const {
    if (started_)
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries_, kQueriesPerStamp);
}

std::optional<double> Timer::milliseconds() const {
    std::array<uint64_t, 2> ticks{};
    const auto read = [&](uint32_t stamp) {
        return vkGetQueryPoolResults(device_, queries_, stamp * kQueriesPerStamp, 1, sizeof(uint64_t),
                                     &ticks[stamp], sizeof(uint64_t), VK_QUERY_RESULT_64_BIT) == VK_SUCCESS;
    };
    if (!started_ || !read(0) || !read(1)) return std::nullopt;
    return static_cast<double>(ticks[1] - ticks[0]) * device_.properties().limits.timestampPeriod * 1e-6;
}

}  // namespace fl::gpu
