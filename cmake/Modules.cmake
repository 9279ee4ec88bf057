# A module is one folder under src/, named by its path: all its files, and none of its subfolders'.

# fl_target_of(<variable> <module>): core/base is fl_core_base.
function(fl_target_of variable module)
    string(REPLACE / _ name ${module})
    set(${variable} fl_${name} PARENT_SCOPE)
endfunction()

# fl_use(<target> <module>...)
function(fl_use target)
    foreach(module IN LISTS ARGN)
        fl_target_of(used ${module})
        if(NOT TARGET ${used})
            message(FATAL_ERROR "${target} uses ${module}, which is no module or does not come before it.")
        endif()
        target_link_libraries(${target} PRIVATE ${used})
    endforeach()
    target_link_libraries(${target} PRIVATE fl_common)
endfunction()

# The trust boundary. Each side may use link/ and what lies below it, and nothing of the other's.
function(fl_check_side module used)
    if(module MATCHES "^lambdavr/(game|link)" AND used MATCHES "^(graphics|platform|glassd|lambdavr/frontend)"
       OR module MATCHES "^lambdavr/(frontend|link)" AND used MATCHES "^lambdavr/game"
       OR module MATCHES "^lambdavr" AND used MATCHES "^glassd")
        message(FATAL_ERROR "${module} may not use ${used}: see docs/developers/architecture.md.")
    endif()
endfunction()

# fl_interpreted_build(<variable> <file>...): one source that compiles, for the width of i386 game libraries,
# those of the files that open the namespace FL_WIDTH. Empty if none does. See src/goldsrc/abi/width.h.
function(fl_interpreted_build variable)
    set(${variable} "" PARENT_SCOPE)
    list(FILTER ARGN INCLUDE REGEX "\\.cpp$")
    set(includes "")
    foreach(file IN LISTS ARGN)
        file(STRINGS ${file} opens REGEX "^namespace .*inline FL_WIDTH")
        if(opens)
            cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/src)
            string(APPEND includes "#include \"${file}\"\n")
        endif()
    endforeach()
    if(includes)
        file(CONFIGURE OUTPUT interpreted.cpp
            CONTENT "#include \"lambdavr/game/libraries/interpreted_width.h\"\n${includes}")
        set(${variable} ${CMAKE_CURRENT_BINARY_DIR}/interpreted.cpp PARENT_SCOPE)
    endif()
endfunction()

# fl_module([USES <module>...] [LIBRARIES <outside library>...] [SHADERS])
#
# Declares the current folder as a module, and sets `target` to its library. The build fails unless USES
# names exactly the modules whose headers it includes. SHADERS compiles those in shaders/.
function(fl_module)
    cmake_parse_arguments(PARSE_ARGV 0 arg "SHADERS" "" "USES;LIBRARIES")
    cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/src OUTPUT_VARIABLE module)
    fl_target_of(target ${module})
    set(target ${target} PARENT_SCOPE)
    foreach(used IN LISTS arg_USES)
        fl_check_side(${module} ${used})
    endforeach()

    file(GLOB files CONFIGURE_DEPENDS *.h *.cpp)
    add_custom_command(
        OUTPUT includes.checked
        COMMAND ${CMAKE_COMMAND} -Dmodule=${module} "-Dfiles=${files}" "-Duses=${arg_USES}"
                -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
        COMMAND ${CMAKE_COMMAND} -E touch includes.checked
        DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
        COMMENT "Checking the includes of ${module}"
        VERBATIM)
    fl_interpreted_build(interpreted ${files})
    add_library(${target} STATIC ${files} ${interpreted} includes.checked)
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    target_precompile_headers(${target} REUSE_FROM fl_headers)
    fl_use(${target} ${arg_USES})
    target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
    if(arg_SHADERS)
        file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} shaders/*.vert shaders/*.frag shaders/*.comp)
        fl_shaders(${target} ${shaders})
    endif()
endfunction()
