# Every outside library, found once. scripts/setup installs them, and unpacks under build/deps
# those that the system does not package.

list(APPEND CMAKE_PREFIX_PATH ${PROJECT_SOURCE_DIR}/build/deps/usr)

find_package(Threads REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(OpenXR REQUIRED)
find_package(SDL2 REQUIRED)
find_package(OpenAL REQUIRED)
find_package(asmjit REQUIRED)
find_library(SECCOMP_ARCHIVE libseccomp.a REQUIRED)
find_library(MPG123_LIBRARY mpg123 REQUIRED)
find_library(ZYDIS_LIBRARY Zydis REQUIRED)
find_library(ENET_LIBRARY enet REQUIRED)
find_library(SODIUM_ARCHIVE libsodium.a REQUIRED)
find_library(MINIUPNPC_ARCHIVE libminiupnpc.a REQUIRED)
find_library(STB_ARCHIVE libstb.a REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_file(HUD_FONT DejaVuSans-Bold.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu TTF dejavu-sans-fonts REQUIRED)
find_file(MENU_FONT Inter-Medium.otf PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter inter rsms-inter-fonts REQUIRED)
find_file(MENU_BOLD_FONT Inter-SemiBold.otf PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter inter rsms-inter-fonts REQUIRED)
find_program(GLSLC glslc REQUIRED)

# glassd is one file that needs only glibc, so what it uses is linked statically or compiled by us.
find_library(PNG_ARCHIVE libpng16.a REQUIRED)
find_library(ZLIB_ARCHIVE libz.a REQUIRED)
find_path(FMT_INCLUDE_DIR fmt/core.h REQUIRED)
find_path(VOLK_INCLUDE_DIR volk.c REQUIRED)
find_path(VMA_INCLUDE_DIR vk_mem_alloc.h)
if(NOT VMA_INCLUDE_DIR)
    message(FATAL_ERROR "Vulkan Memory Allocator (vk_mem_alloc.h) is missing. Run scripts/setup to get it.")
endif()

# Static too: the shared libarchive would bring in libxml2 and ICU, which a release would have to carry.
foreach(name archive nettle lzma bz2 zstd z)
    find_library(${name}_ARCHIVE lib${name}.a REQUIRED)
    list(APPEND ARCHIVE_ARCHIVES ${${name}_ARCHIVE})
endforeach()

# What all our code is compiled with.
add_library(fl_common INTERFACE)
target_include_directories(fl_common INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(fl_common SYSTEM INTERFACE ${FMT_INCLUDE_DIR} ${VOLK_INCLUDE_DIR})
target_link_libraries(fl_common INTERFACE glm::glm Threads::Threads)
target_compile_definitions(fl_common INTERFACE GLM_FORCE_CTOR_INIT GLM_FORCE_DEPTH_ZERO_TO_ONE)
