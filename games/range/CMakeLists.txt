# Lays the game out as a data folder, like any other: `lambdavr --data build/share/framelight --game range`.
set(folder ${PROJECT_BINARY_DIR}/share/framelight/range)

add_library(range_library MODULE
    library/client_view.cpp library/entity.cpp library/exports.cpp library/movement.cpp library/player.cpp
    library/scenery.cpp library/sliders.cpp)
target_link_libraries(range_library PRIVATE fl::abi)
target_link_options(range_library PRIVATE LINKER:--no-undefined)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    set(cpu arm64)
else()
    set(cpu amd64)
endif()
set_target_properties(range_library PROPERTIES
    PREFIX "" OUTPUT_NAME range_${cpu} LIBRARY_OUTPUT_DIRECTORY ${folder}/dlls CXX_VISIBILITY_PRESET hidden)

add_executable(range_painter
    content/main.cpp content/paint.cpp content/robot_arm.cpp content/sky.cpp content/textures.cpp)
target_link_libraries(range_painter PRIVATE fl::goldsrc)
set_target_properties(range_painter PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(
    OUTPUT ${folder}/range.wad
    COMMAND range_painter ${folder}
    DEPENDS range_painter
    COMMENT "Painting the textures and models of range"
    VERBATIM)
add_custom_target(range_content DEPENDS ${folder}/range.wad)

foreach(file liblist.gam maps/range.bsp)
    add_custom_command(
        OUTPUT ${folder}/${file}
        COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${folder}/${file}
        DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${file}
        VERBATIM)
    list(APPEND copies ${folder}/${file})
endforeach()

add_custom_target(range ALL DEPENDS ${copies})
add_dependencies(range range_content range_library)
