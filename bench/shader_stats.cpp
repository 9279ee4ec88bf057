// Compiles every pipeline of both programs, and prints what the driver says of each shader. It draws nothing,
// so scripts/adreno runs it on Turnip with no GPU. Exits 1 if a shader spills registers.
#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/base/log.h"
#include "glassd/room/map.h"
#include "graphics/glass/renderer.h"
#include "lambdavr/frontend/frames/compositor.h"
#include "lambdavr/frontend/menu/painter.h"
#include "lambdavr/frontend/render/pipelines.h"

namespace {

using namespace fl;

class Inspector : public gpu::Provider {
public:
    VkDevice createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo& info) const override {
        VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR feature{
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
            .pNext = const_cast<void*>(info.pNext),
            .pipelineExecutableInfo = VK_TRUE};
        VkDeviceCreateInfo extended = info;
        extended.pNext = &feature;
        return Provider::createDevice(physical, extended);
    }
};

// gpu::enumerate, for structures that must be given their type.
template <typename Item, typename Query, typename Info>
std::vector<Item> listOf(const Item& blank, Query query, VkDevice device, const Info& info) {
    uint32_t count = 0;
    query(device, &info, &count, nullptr);
    std::vector<Item> items(count, blank);
    query(device, &info, &count, items.data());
    return items;
}

std::string assemblyOf(VkDevice device, const VkPipelineExecutableInfoKHR& shader) {
    auto forms = listOf(
        VkPipelineExecutableInternalRepresentationKHR{
            VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR},
        vkGetPipelineExecutableInternalRepresentationsKHR, device, shader);
    if (forms.empty()) return {};
    std::string text(forms.back().dataSize, '\0');
    forms.back().pData = text.data();
    uint32_t count = gpu::countOf(forms);
    vkGetPipelineExecutableInternalRepresentationsKHR(device, &shader, &count, forms.data());
    return text;
}

// Arithmetic and fetches whose result is a half register. Turnip's own count of those registers is always 0.
int halfInstructionsIn(std::string_view assembly) {
    int count = 0;
    for (const std::string_view mark : {".f hr", "mad.f16", "(f16)"}) {
        for (size_t at = assembly.find(mark); at != std::string_view::npos; at = assembly.find(mark, at + 1))
            ++count;
    }
    return count;
}

// A function pointer of volk's can carry no state.
struct Tally {
    PFN_vkCreateGraphicsPipelines create = nullptr;
    const char* group = "";
    int number = 0;
    uint64_t spills = 0;
} tally;

void describe(VkDevice device, VkPipeline pipeline) {
    const auto shaders =
        listOf(VkPipelineExecutablePropertiesKHR{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR},
               vkGetPipelineExecutablePropertiesKHR, device,
               VkPipelineInfoKHR{VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, nullptr, pipeline});
    for (uint32_t index = 0; index < shaders.size(); ++index) {
        const VkPipelineExecutableInfoKHR shader{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, nullptr,
                                                 pipeline, index};
        std::map<std::string, uint64_t> said;
        for (const auto& statistic :
             listOf(VkPipelineExecutableStatisticKHR{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR},
                    vkGetPipelineExecutableStatisticsKHR, device, shader)) {
            said[statistic.name] = statistic.value.u64;
        }
        const uint64_t spills = said.at("STP Count") + said.at("LDP Count");
        tally.spills += spills;
        logInfo("| {} {} | {} | {} | {} | {} | {} | {} |", tally.group, tally.number, shaders[index].name,
                said.at("Instruction Count"), halfInstructionsIn(assemblyOf(device, shader)),
                said.at("Registers used"), said.at("Max Waves Per Core"), spills);
    }
    ++tally.number;
}

VkResult createAndDescribe(VkDevice device, VkPipelineCache cache, uint32_t /*one*/,
                           const VkGraphicsPipelineCreateInfo* info, const VkAllocationCallbacks* allocator,
                           VkPipeline* pipeline) {
    VkGraphicsPipelineCreateInfo capturing = *info;
    capturing.flags |= VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR |
                       VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR;
    const VkResult result = tally.create(device, cache, 1, &capturing, allocator, pipeline);
    if (result == VK_SUCCESS) describe(device, *pipeline);
    return result;
}

template <typename Part, typename... Arguments>
void compile(const char* group, const Arguments&... arguments) {
    tally.group = group;
    tally.number = 0;
    const Part part(arguments...);
}

void compileAll(gpu::Foveation foveation) {
    const gpu::Device device(
        {.deviceExtensions = {VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME}, .foveation = foveation},
        Inspector());
    if (!std::string_view(device.properties().deviceName).starts_with("Turnip") ||
        device.features().foveation != foveation)
        fail("{} is no Adreno that can foveate; run scripts/adreno", device.properties().deviceName);
    tally.create = std::exchange(vkCreateGraphicsPipelines, createAndDescribe);

    const render::RendererOptions settings;
    const render::Bindings bindings(device, settings);
    if (foveation == gpu::Foveation::DensityMap) {
        compile<render::Pipelines>("scene, 1x, density map", device, settings, VK_SAMPLE_COUNT_1_BIT,
                                   bindings);
        return;
    }
    compile<render::Pipelines>("scene", device, settings, VK_SAMPLE_COUNT_2_BIT, bindings);
    compile<glass::Renderer>("glass", device);
    compile<room::Map>("room", device, 2.2f);
    compile<menu::Painter>("menu", device, settings.viewFormat, 1u);
    compile<frontend::Compositor>("layers", device, settings.viewFormat, 1u);
}

}  // namespace

int main() {
    try {
        logInfo(
            "| Pipeline | Shader | Instructions | In fp16 | Registers | Waves | Spills "
            "|\n|---|---|---|---|---|---|---|");
        compileAll(gpu::Foveation::ShadingRate);
        compileAll(gpu::Foveation::DensityMap);
        return tally.spills == 0 ? 0 : 1;
    } catch (const std::exception& error) {
        logError("{}", error.what());
        return 1;
    }
}
