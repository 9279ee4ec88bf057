cmake_minimum_required(VERSION 3.25)

set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1" CACHE STRING "Flags of the Release build")

project(Framelight VERSION 0.1.0 LANGUAGES CXX)

option(FRAMELIGHT_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests and benchmarks" ON)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

# From the bottom up. A module may use only those listed before it.
set(modules base gpu xr glass room steamvr shell abi console goldsrc tools world protocol saves scene audio server effects hud client render wearer hands vr menu host bench)
list(TRANSFORM modules PREPEND src/ OUTPUT_VARIABLE folders)
foreach(folder IN LISTS folders ITEMS games/range apps/glassd apps/lambdavr packaging)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
