#include "glassd/room/map.h"

#include <algorithm>
#include <cmath>

#include <glm/gtc/packing.hpp>
#include <glm/matrix.hpp>

#include "glassd/room/levels.h"
#include "graphics/gpu/passes.h"
#include "graphics/gpu/pipeline.h"

namespace fl::room {
namespace {

using gpu::Contents;
using gpu::Use;

constexpr uint32_t kWholeVertex[] =
#include "whole.vert.inc"
    ;
constexpr uint32_t kIntegrateFragment[] =
#include "integrate.frag.inc"
    ;
constexpr uint32_t kFadeFragment[] =
#include "fade.frag.inc"
    ;
constexpr uint32_t kFillFragment[] =
#include "fill.frag.inc"
    ;
constexpr uint32_t kComposeFragment[] =
#include "compose.frag.inc"
    ;

constexpr VkExtent2D kMapSize{kMapWidth, kMapHeight};
constexpr VkExtent2D kFillSize{32, 128};
constexpr VkFormat kLinearFormat = VK_FORMAT_R16G16B16A16_SFLOAT;
constexpr VkFormat kEncodedFormat = VK_FORMAT_R8G8B8A8_SRGB;
constexpr VkImageUsageFlags kTargetUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                                           VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

constexpr float kKnownWeight = 0.4f;  // As in shaders/map.glsl.
constexpr double kCentreFollowsSeconds = 10;

// The guess changes everywhere at once, so it is the one step that costs a whole map.
constexpr double kRefillSeconds = 0.5;

// A change of light that is smaller, about two levels, waits for that step.
constexpr float kUrgentLight = 1.04f;

// Evidence falls to a third in this time. It does so in steps, as halves would round small ones away.
constexpr double kFadeSeconds = 600;
constexpr double kFadeStepSeconds = 20;

struct Constants {
    std::array<Vec4, 3> pictureFromDirection;  // Rows of an affine map.
    Vec3 light;
    float weight;
};

gpu::TextureShape targetShape(VkFormat format, VkExtent2D size, bool mips) {
    return {
        .format = format, .size = size, .usage = kTargetUsage, .mips = mips ? gpu::fullMipCount(size) : 1};
}

gpu::Texture measuredFrom(const gpu::Device& device, const std::optional<SavedRoom>& saved) {
    std::vector<uint64_t> texels(size_t{kMapWidth} * kMapHeight);
    if (saved) {
        std::ranges::transform(saved->map.pixels, texels.begin(), [&](Rgba8 texel) -> uint64_t {
            if (texel.a == 0) return 0;
            const float weight = static_cast<float>(texel.a) / 255 * kKnownWeight;
            return glm::packHalf4x16(Vec4(linearOf(texel), 1) * weight);
        });
    }
    gpu::Uploader uploader(device);
    gpu::Texture texture =
        uploader.texture(targetShape(kLinearFormat, kMapSize, true), std::as_bytes(std::span(texels)));
    uploader.finish();
    return texture;
}

gpu::Pipeline makePipeline(const gpu::Device& device, VkPipelineLayout layout,
                           const glass::ShaderReplacements& shaders, gpu::Spirv fragment, VkFormat format,
                           gpu::Blend blend = gpu::Blend::None) {
    return gpu::makePipeline(device, {.layout = layout,
                                      .vertexShader = shaders.choose(kWholeVertex),
                                      .fragmentShader = shaders.choose(fragment),
                                      .blend = blend,
                                      .colourFormat = format});
}

// Where a ray from the eye meets the sphere, in texels. The column is the one nearest to `nearColumn`, and so
// may be beyond the map's edge.
Vec2 texelSeen(const glass::RoomSphere& sphere, Vec3 eye, Vec3 ray, float nearColumn) {
    const Vec3 start = eye - sphere.centre;
    const float along = glm::dot(start, ray);
    const float toWall =
        std::sqrt(along * along - glm::dot(start, start) + sphere.radius * sphere.radius) - along;
    const Vec3 direction = glm::normalize(start + ray * toWall);
    const float column = (0.5f + std::atan2(direction.x, -direction.z) / (2 * kPi)) * kMapWidth;
    return {nearColumn + std::remainder(column - nearColumn, static_cast<float>(kMapWidth)),
            std::acos(glm::clamp(direction.y, -1.0f, 1.0f)) / kPi * kMapHeight};
}

// The part of the map that a sighting covers: one rectangle, or two where it crosses the seam.
std::vector<VkRect2D> areasSeen(const glass::RoomSphere& sphere, const Sighting& sighting) {
    constexpr int kStepsPerEdge = 16;
    constexpr float kMarginTexels = 2;
    const Mat3 roomFromPicture = glm::inverse(sighting.pictureFromRoom());
    const auto texelAt = [&](Vec2 place, float nearColumn) {
        return texelSeen(sphere, sighting.eye.position, glm::normalize(roomFromPicture * Vec3(place, 1)),
                         nearColumn);
    };

    Vec2 low = texelAt(Vec2(0.5f), 0);
    Vec2 high = low;
    const float middle = low.x;
    for (int step = 0; step <= kStepsPerEdge; ++step) {
        const float t = static_cast<float>(step) / kStepsPerEdge;
        for (const Vec2& place : {Vec2(t, 0), Vec2(t, 1), Vec2(0, t), Vec2(1, t)}) {
            const Vec2 texel = texelAt(place, middle);
            low = glm::min(low, texel - kMarginTexels);
            high = glm::max(high, texel + kMarginTexels);
        }
    }
    // Only a view that holds a pole, or nearly, spans half the circle. Its outline then bounds nothing.
    if (high.x - low.x > kMapWidth / 2.0f) return {{{}, kMapSize}};

    std::vector<VkRect2D> areas;
    for (const int lap : {-kMapWidth, 0, kMapWidth}) {
        const IVec2 first = glm::max(IVec2(glm::floor(low)) + IVec2(lap, 0), 0);
        const IVec2 size =
            glm::min(IVec2(glm::ceil(high)) + IVec2(lap, 0), IVec2(kMapWidth, kMapHeight)) - first;
        if (size.x > 0)
            areas.push_back(
                {{first.x, first.y}, {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)}});
    }
    return areas;
}

}  // namespace

Map::Target::Target(const gpu::Device& device, gpu::Texture texture)
    : gpu::Texture(std::move(texture)),
      attachment(gpu::makeView(device, *this, shape().format, VK_IMAGE_VIEW_TYPE_2D, {.mips = 1})) {}

Map::Map(const gpu::Device& device, float radiusMetres, const std::optional<SavedRoom>& saved,
         const glass::ShaderReplacements& shaders)
    : device_(device),
      sphere_{saved ? saved->centre : Vec3(0), radiusMetres},
      centred_(saved.has_value()),
      setLayout_(device,
                 {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}),
      layout_(gpu::makePipelineLayout(device, {setLayout_}, sizeof(Constants))),
      wrapping_(gpu::makeSampler(device, {.wrapU = VK_SAMPLER_ADDRESS_MODE_REPEAT})),
      clamping_(gpu::makeSampler(device, {})),
      integrate_(makePipeline(device, layout_, shaders, kIntegrateFragment, kLinearFormat,
                              gpu::Blend::Premultiplied)),
      fade_(makePipeline(device, layout_, shaders, kFadeFragment, kLinearFormat, gpu::Blend::Fade)),
      guess_(makePipeline(device, layout_, shaders, kFillFragment, kLinearFormat)),
      compose_(makePipeline(device, layout_, shaders, kComposeFragment, kEncodedFormat)),
      measured_(device, measuredFrom(device, saved)),
      fill_(device, {device, targetShape(kLinearFormat, kFillSize, false)}),
      filled_(device, {device, targetShape(kEncodedFormat, kMapSize, true)}),
      guessInputs_(device, setLayout_, {{measured_.view(), wrapping_}, {measured_.view(), wrapping_}}),
      composeInputs_(device, setLayout_, {{measured_.attachment, wrapping_}, {fill_.view(), wrapping_}}) {
    gpu::runNow(device, [this](VkCommandBuffer commands) { refill(commands); });
}

void Map::integrate(VkCommandBuffer commands, const Sighting& sighting) {
    followHead(sighting);
    upload(commands, sighting.picture);
    fade(commands, sighting.seconds);

    const Mat3 rows = glm::transpose(sighting.pictureFromRoom());
    Constants constants{.light = sighting.light, .weight = sighting.weight};
    for (int row = 0; row < 3; ++row) {
        constants.pictureFromDirection[row] = {rows[row] * sphere_.radius,
                                               glm::dot(rows[row], sphere_.centre - sighting.eye.position)};
    }
    const std::vector<VkRect2D> areas = areasSeen(sphere_, sighting);
    gpu::pushConstants(commands, layout_, constants);
    draw(commands, measured_, integrate_, pictureInput_, areas, Contents::Keep);

    const Vec3 relit = glm::max(sighting.light / light_, light_ / sighting.light);
    if (!lastRefill_ || sighting.seconds - *lastRefill_ >= kRefillSeconds ||
        glm::any(glm::greaterThan(relit, Vec3(kUrgentLight)))) {
        lastRefill_ = sighting.seconds;
        light_ = sighting.light;
        gpu::generateMips(commands, measured_, Use::ColourTarget);
        refill(commands);
    } else {
        gpu::transition(commands, measured_, Use::ColourTarget, Use::Sampled, Contents::Keep, {.mips = 1});
        gpu::pushConstants(commands, layout_, Constants{.light = light_});
        draw(commands, filled_, compose_, composeInputs_, areas, Contents::Keep);
        gpu::updateMips(commands, filled_, Use::ColourTarget, areas);
    }
}

void Map::fade(VkCommandBuffer commands, double now) {
    if (!lastFade_) lastFade_ = now;
    if (now - *lastFade_ < kFadeStepSeconds) return;
    const auto kept = static_cast<float>(std::exp((*std::exchange(lastFade_, now) - now) / kFadeSeconds));
    gpu::pushConstants(commands, layout_, Constants{.weight = 1 - kept});
    draw(commands, measured_, fade_, pictureInput_, std::array{VkRect2D{{}, kMapSize}}, Contents::Keep);
    gpu::transition(commands, measured_, Use::ColourTarget, Use::Sampled, Contents::Keep, {.mips = 1});
    lastRefill_.reset();
}

void Map::followHead(const Sighting& sighting) {
    const Vec3 eye = sighting.eye.position;
    const double passed = sighting.seconds - lastSighting_.value_or(sighting.seconds);
    const auto lagKept =
        static_cast<float>(std::exchange(centred_, true) ? std::exp(-passed / kCentreFollowsSeconds) : 0);
    lastSighting_ = sighting.seconds;

    // The eye must stay well inside the sphere, also when the wearer walks briskly.
    const Vec3 lag = (sphere_.centre - eye) * lagKept;
    const float longestLag = sphere_.radius / 2;
    sphere_.centre = eye + lag * (longestLag / std::max(glm::length(lag), longestLag));
}

void Map::upload(VkCommandBuffer commands, const Image& picture) {
    const VkExtent2D size{static_cast<uint32_t>(picture.width), static_cast<uint32_t>(picture.height)};
    if (size.width != picture_.shape().size.width || size.height != picture_.shape().size.height) {
        staging_ = {device_, picture.bytes().size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT, gpu::Memory::Upload};
        picture_ = {device_,
                    {kEncodedFormat, size, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT}};
        pictureInput_ = {device_, setLayout_, {{picture_.view(), clamping_}, {picture_.view(), clamping_}}};
    }
    std::ranges::copy(picture.bytes(), staging_.mapped().begin());
    const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                 .imageExtent = {size.width, size.height, 1}};
    gpu::transition(commands, picture_, Use::Sampled, Use::CopyDestination, Contents::Discard);
    vkCmdCopyBufferToImage(commands, staging_, picture_, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
    gpu::transition(commands, picture_, Use::CopyDestination, Use::Sampled);
}

void Map::refill(VkCommandBuffer commands) const {
    gpu::pushConstants(commands, layout_, Constants{.light = light_});
    draw(commands, fill_, guess_, guessInputs_, std::array{VkRect2D{{}, kFillSize}}, Contents::Discard);
    gpu::transition(commands, fill_, Use::ColourTarget, Use::Sampled);
    draw(commands, filled_, compose_, composeInputs_, std::array{VkRect2D{{}, kMapSize}}, Contents::Discard);
    gpu::generateMips(commands, filled_, Use::ColourTarget);
}

// Leaves mip 0 as a colour target. Each area is a pass of its own, so that a tiled GPU loads no other tiles.
void Map::draw(VkCommandBuffer commands, const Target& target, VkPipeline pipeline,
               const gpu::DescriptorSet& inputs, std::span<const VkRect2D> areas, Contents contents) const {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    inputs.bind(commands, layout_, 0);
    gpu::setViewport(commands, {{}, target.shape().size});
    Use previous = Use::Sampled;
    for (const VkRect2D& area : areas) {
        gpu::transition(commands, target, std::exchange(previous, Use::ColourTarget), Use::ColourTarget,
                        contents, {.mips = 1});
        gpu::beginColourPass(
            commands, target.attachment, area,
            contents == Contents::Keep ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_DONT_CARE);
        vkCmdSetScissor(commands, 0, 1, &area);
        vkCmdDraw(commands, 3, 1, 0, 0);
        vkCmdEndRendering(commands);
    }
}

SavedRoom Map::download() const {
    return {gpu::download(device_, filled_, kMapSize, Use::Sampled), sphere_.centre};
}

std::span<const glass::NamedShader> mapShaders() {
    static constexpr glass::NamedShader kShaders[] = {{"whole.vert", kWholeVertex},
                                                      {"integrate.frag", kIntegrateFragment},
                                                      {"fade.frag", kFadeFragment},
                                                      {"fill.frag", kFillFragment},
                                                      {"compose.frag", kComposeFragment}};
    return kShaders;
}

float knownShare(const Image& map) {
    double known = 0;
    double all = 0;
    for (int y = 0; y < map.height; ++y) {
        const double area = std::sin((y + 0.5) / map.height * kPi);
        int sum = 0;
        for (int x = 0; x < map.width; ++x) sum += map.at(x, y).a;
        known += area * sum;
        all += area * 255 * map.width;
    }
    return static_cast<float>(known / all);
}

}  // namespace fl::room
