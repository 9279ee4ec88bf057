#include "lambdavr/frontend/menu/glass_layer.h"

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

#include "graphics/glass/live_glass.h"
#include "graphics/gpu/passes.h"
#include "graphics/gpu/pipeline.h"
#include "graphics/gpu/transfer.h"

namespace fl::menu {
namespace {

constexpr uint32_t kRoomVertex[] =
#include "room.vert.inc"
    ;
constexpr uint32_t kLevelFragment[] =
#include "room_level.frag.inc"
    ;
constexpr uint32_t kDuskFragment[] =
#include "room_dusk.frag.inc"
    ;

constexpr VkFormat kMapFormat = VK_FORMAT_R8G8B8A8_SRGB;
constexpr VkExtent2D kMapSize{512, 256};
constexpr float kRoomRadiusMetres = 4;
constexpr float kCornerRadius = 52;

struct ViewConstants {
    Mat4 panelToEye;
    Vec4 tangents;
};

gpu::Pipeline roomPipeline(const gpu::Device& device, VkPipelineLayout layout, gpu::Spirv fragmentShader) {
    return gpu::makePipeline(device, {.layout = layout,
                                      .vertexShader = kRoomVertex,
                                      .fragmentShader = fragmentShader,
                                      .colourFormat = kMapFormat});
}

// The material keeps 4.5:1 for pure white alone. The smoke leaves room for grey text and lit rows.
glass::Picture pictureOf(const std::vector<Plate>& plates) {
    const glass::Colour coverSmoke{0.03f, 0.035f, 0.05f, 0.56f};
    const glass::Colour plateSmoke{0.16f, 0.17f, 0.20f, 0.27f};

    const IVec2 size(kPanelWidth, kPanelHeight);
    glass::Surface surface{.size = size, .shapes = {{{}, Vec2(size), kCornerRadius}}};
    for (const Plate& plate : plates) {
        surface.plates.push_back({.id = std::to_string(surface.plates.size()),
                                  .shape = {plate.rect.corner, plate.rect.size, plate.radius},
                                  .material = glass::Material::Panel,
                                  .tint = plateSmoke});
    }
    glass::LiveGlass liveGlass({.scale = 1, .mono = true, .pinnedPhase = 1.0f});
    liveGlass.apply({.look = {.dial = 0.1f, .refract = 2}, .surfaces = {std::move(surface)}}, {});
    glass::Picture picture = liveGlass.picture(liveGlass.surfaces().front(), 0);
    glass::Pane& cover = picture.cover.front();
    cover.tint = coverSmoke;
    cover.optics.tint = 0;  // Levels are drab beside a real room, so all of their colour is kept.
    cover.optics.keep = 0.7f;
    return picture;
}

}  // namespace

GlassLayer::GlassLayer(const gpu::Device& device, size_t slots)
    : device_(device),
      sampler_(gpu::makeSampler(device, {})),
      setLayout_(device, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}),
      layout_(gpu::makePipelineLayout(device, {setLayout_}, sizeof(ViewConstants))),
      wrapLevel_(roomPipeline(device, layout_, kLevelFragment)),
      paintDusk_(roomPipeline(device, layout_, kDuskFragment)),
      map_(device, {.format = kMapFormat,
                    .size = kMapSize,
                    .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                             VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                    .mips = gpu::fullMipCount(kMapSize)}),
      mapTarget_(gpu::makeView(device, map_, kMapFormat, VK_IMAGE_VIEW_TYPE_2D, {.mips = 1})),
      renderer_(device),
      room_(renderer_, map_.view(), kMapSize.width, {.radius = kRoomRadiusMetres}) {
    while (slots_.size() < slots) {
        gpu::Texture texture(device,
                             {.format = glass::kOutputFormat,
                              .size = kPanelExtent,
                              .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
        const VkImageView view = texture.view();
        slots_.push_back({std::move(texture), {view, kPanelExtent}});
    }
}

void GlassLayer::setBackdrop(VkCommandBuffer commands, size_t slot, const Backdrop& backdrop) {
    const Pose eye = backdrop.picture != nullptr ? backdrop.panel.inverse() * backdrop.eye
                                                 : Pose{.position = {0, 0, kPanelDistanceMetres}};
    // Seen from behind or edge on, glass has no sensible look.
    room_.sphere.centre = {eye.position.x, eye.position.y, std::max(eye.position.z, 0.3f)};

    gpu::transition(commands, map_, gpu::Use::Sampled, gpu::Use::ColourTarget, gpu::Contents::Discard,
                    {.mips = 1});
    gpu::beginColourPass(commands, mapTarget_, {{}, kMapSize}, VK_ATTACHMENT_LOAD_OP_DONT_CARE);
    gpu::setViewport(commands, {{}, kMapSize});
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                      backdrop.picture != nullptr ? wrapLevel_ : paintDusk_);
    if (backdrop.picture != nullptr) {
        slots_[slot].backdrop = {device_, setLayout_, {{backdrop.picture, sampler_}}};
        slots_[slot].backdrop.bind(commands, layout_, 0);
        const Fov& fov = backdrop.fov;
        gpu::pushConstants(commands, layout_,
                           ViewConstants{glm::mat4_cast(eye.inverse().orientation),
                                         glm::tan(Vec4(fov.left, fov.up, fov.right, fov.down))});
    }
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRendering(commands);
    gpu::generateMips(commands, map_, gpu::Use::ColourTarget);

    mapped_ = true;
    for (Slot& each : slots_) each.current = false;
}

void GlassLayer::draw(VkCommandBuffer commands, size_t slot, const std::vector<Plate>& plates) {
    if (!mapped_) setBackdrop(commands, slot, {});
    Slot& own = slots_[slot];
    if (own.current && own.drawn == plates) return;

    const glass::Quad quad{Vec3(-kPanelWidthMetres, kPanelHeightMetres, 0) / 2.0f,
                           {kMetresPerPixel, 0, 0},
                           {0, -kMetresPerPixel, 0}};
    const glass::Picture picture = pictureOf(plates);
    const glass::Job job{picture, {quad, {room_.sphere.centre}, kMetresPerPixel}, own.canvas};
    gpu::transition(commands, own.texture, own.drawn ? gpu::Use::Sampled : gpu::Use::None,
                    gpu::Use::ColourTarget);
    renderer_.draw(commands, room_, {&job, 1});
    gpu::transition(commands, own.texture, gpu::Use::ColourTarget, gpu::Use::Sampled);
    own.drawn = plates;
    own.current = true;
}

}  // namespace fl::menu
