// volk and the Vulkan Memory Allocator are packaged as source. They are compiled here, once.
#define VOLK_IMPLEMENTATION
#include <volk.h>

#define VMA_IMPLEMENTATION
#define VMA_STATS_STRING_ENABLED 0
#include <vk_mem_alloc.h>
