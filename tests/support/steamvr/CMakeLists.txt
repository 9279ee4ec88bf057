# The two libraries are loaded by glassd in the place of SteamVR's and of the Vulkan loader.
add_library(openvr_double MODULE
    openvr_double.cpp openvr_overlays.cpp openvr_system.cpp openvr_textures.cpp openvr_view.cpp view_image.cpp)
target_compile_definitions(openvr_double PRIVATE VK_NO_PROTOTYPES)
target_link_libraries(openvr_double PRIVATE ${CMAKE_DL_LIBS})
add_library(vulkan_double MODULE vulkan_double.cpp)
find_library(VULKAN_LOADER libvulkan.so.1 REQUIRED)
target_compile_definitions(vulkan_double PRIVATE VK_NO_PROTOTYPES VULKAN_LOADER="${VULKAN_LOADER}")
target_link_libraries(vulkan_double PRIVATE ${CMAKE_DL_LIBS})

fl_test_library(steam_double SOURCES steam.cpp)
add_dependencies(steam_double openvr_double vulkan_double)
target_compile_definitions(steam_double PRIVATE
    OPENVR_DOUBLE="$<TARGET_FILE:openvr_double>" VULKAN_DOUBLE="$<TARGET_FILE:vulkan_double>")
target_link_libraries(steam_double PUBLIC test_support)
