# How modules, shaders and tests are declared.

# fl_module(<name> SOURCES <file>... [USES <module>...] [LIBRARIES <private library>...])
#
# Declares fl::<name>, whose headers are included as "<name>/file.h". A module sees only the headers
# of those that it USES: each has an include folder of its own, which holds one link to its sources.
function(fl_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;LIBRARIES")
    add_library(fl_${name} STATIC ${arg_SOURCES})
    add_library(fl::${name} ALIAS fl_${name})
    fl_publish_headers(fl_${name} PUBLIC ${name})
    foreach(module IN LISTS arg_USES)
        if(NOT TARGET fl::${module})
            message(FATAL_ERROR "Module ${name} uses ${module}, which is not below it.")
        endif()
        target_link_libraries(fl_${name} PUBLIC fl::${module})
    endforeach()
    target_link_libraries(fl_${name} PRIVATE ${arg_LIBRARIES})
endfunction()

# fl_publish_headers(<target> <PUBLIC|INTERFACE> <prefix>): the current folder, as "<prefix>/file.h".
function(fl_publish_headers target scope prefix)
    set(root ${PROJECT_BINARY_DIR}/headers/${prefix})
    file(MAKE_DIRECTORY ${root})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${prefix} SYMBOLIC)
    target_include_directories(${target} ${scope} ${root})
endfunction()

# fl_shaders(<target> <file>...)
#
# Compiles each shader to an initialiser list of SPIR-V words, to be embedded like this:
#     constexpr uint32_t kRimFragment[] =
#     #include "rim.frag.inc"
#         ;
function(fl_shaders target)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/spirv)
    file(MAKE_DIRECTORY ${folder})
    foreach(shader IN LISTS ARGN)
        cmake_path(GET shader FILENAME name)
        set(output ${folder}/${name}.inc)
        add_custom_command(
            OUTPUT ${output}
            COMMAND ${GLSLC} --target-env=vulkan1.2 -O -Werror -mfmt=c -MD -MF ${output}.d -o ${output}
                    ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
            DEPENDS ${shader}
            DEPFILE ${output}.d
            COMMENT "Compiling shader ${name}"
            VERBATIM)
        target_sources(${target} PRIVATE ${output})
    endforeach()
    target_include_directories(${target} PRIVATE ${folder})
endfunction()

# fl_test(<name> SOURCES <file>... [LIBRARIES <library>...] [NEEDS <target>...])
#
# Declares build/tests/bin/<name>_test. CTest runs each case in a process of its own, as <name>.Suite.Case.
# Suites whose names start with "Full" are the long ones, left to `scripts/test --full`.
function(fl_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;NEEDS")
    set(target ${name}_test)
    add_executable(${target} ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE fl::support ${arg_LIBRARIES})
    target_compile_options(${target} PRIVATE -O0) # Optimising assertions costs more time than it saves.
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    if(arg_NEEDS)
        add_dependencies(${target} ${arg_NEEDS})
    endif()
    set(discovery TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
    gtest_discover_tests(${target} ${discovery} TEST_FILTER "-Full*" PROPERTIES TIMEOUT 900)
    gtest_discover_tests(${target} ${discovery} TEST_FILTER "Full*" PROPERTIES TIMEOUT 1800 LABELS full)
endfunction()
