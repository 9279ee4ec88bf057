# Lays the game out as a data folder, like any other: `lambdavr --data build/share/framelight --game range`.
set(folder ${PROJECT_BINARY_DIR}/share/framelight/range)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    set(cpu arm64)
else()
    set(cpu amd64)
endif()

# range_library(<target> <subfolder> <stem> <source>...)
function(range_library target subfolder stem)
    add_library(${target} MODULE ${ARGN})
    fl_use(${target} goldsrc/abi)
    if(NOT CMAKE_CXX_FLAGS MATCHES fuzzer) # There the sanitizers are in the program.
        target_link_options(${target} PRIVATE LINKER:--no-undefined)
    endif()
    set_target_properties(${target} PROPERTIES
        PREFIX "" OUTPUT_NAME ${stem}_${cpu} LIBRARY_OUTPUT_DIRECTORY ${folder}/${subfolder}
        CXX_VISIBILITY_PRESET hidden)
endfunction()

range_library(range_server dlls range
    server/client_view.cpp server/deathmatch.cpp server/effects.cpp server/entity.cpp server/exports.cpp
    server/fields.cpp server/movement.cpp server/player.cpp server/props.cpp server/robots.cpp server/routes.cpp
    server/saving.cpp server/scenery.cpp server/sliders.cpp server/tram.cpp server/triggers.cpp server/weapons.cpp)
range_library(range_client cl_dlls client client/hud.cpp client/signs.cpp)

add_executable(range_painter
    content/guide.cpp content/letters.cpp content/main.cpp content/models.cpp content/paint.cpp content/player.cpp
    content/robots.cpp content/shapes.cpp content/sky.cpp content/sounds.cpp content/speech.cpp content/textures.cpp)
fl_use(range_painter goldsrc/formats)
target_link_libraries(range_painter PRIVATE ${STB_ARCHIVE})
target_include_directories(range_painter SYSTEM PRIVATE ${STB_INCLUDE_DIR})
set_source_files_properties(content/letters.cpp PROPERTIES COMPILE_DEFINITIONS FL_SIGN_FONT="${MENU_BOLD_FONT}")
set_target_properties(range_painter PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(
    OUTPUT ${folder}/range.wad
    COMMAND range_painter ${folder}
    DEPENDS range_painter
    COMMENT "Making the textures, models and sounds of range"
    VERBATIM)
add_custom_target(range_content DEPENDS ${folder}/range.wad)

foreach(file liblist.gam maps/range.bsp maps/yard.bsp maps/works.bsp)
    add_custom_command(
        OUTPUT ${folder}/${file}
        COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${folder}/${file}
        DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${file}
        VERBATIM)
    list(APPEND copies ${folder}/${file})
endforeach()

add_custom_target(range ALL DEPENDS ${copies})
add_dependencies(range range_content range_server range_client)
