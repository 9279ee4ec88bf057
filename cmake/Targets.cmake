# How shaders and tests are declared.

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

# fl_test(<name> SOURCES <file>... [USES <module>...] [LIBRARIES <library>...] [NEEDS <target>...])
#
# Declares build/tests/bin/<name>_test. CTest runs each case in a process of its own, as <name>.Suite.Case.
# Suites whose names start with "Full" are the long ones, left to `scripts/test --full`.
function(fl_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;LIBRARIES;NEEDS")
    set(target ${name}_test)
    add_executable(${target} ${arg_SOURCES})
    fl_use(${target} ${arg_USES})
    target_link_libraries(${target} PRIVATE test_support ${arg_LIBRARIES})
    target_compile_options(${target} PRIVATE -O0) # Optimising assertions costs more time than it saves.
    target_precompile_headers(${target} REUSE_FROM test_headers)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    if(arg_NEEDS)
        add_dependencies(${target} ${arg_NEEDS})
    endif()
    set(discovery TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
    gtest_discover_tests(${target} ${discovery} TEST_FILTER "-Full*" PROPERTIES TIMEOUT 900)
    gtest_discover_tests(${target} ${discovery} TEST_FILTER "Full*" PROPERTIES TIMEOUT 1800 LABELS full)
endfunction()

# fl_test_library(<name> SOURCES <file>... [USES <module>...]): what several tests share.
function(fl_test_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
    add_library(${name} STATIC ${arg_SOURCES})
    fl_use(${name} core/base ${arg_USES})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/tests)
endfunction()
