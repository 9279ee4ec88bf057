cmake_minimum_required(VERSION 3.25)

set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1" CACHE STRING "Flags of the Release build")

project(Framelight VERSION 0.1.0 LANGUAGES CXX)

option(FRAMELIGHT_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests and benchmarks" ON)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Precompiled.cmake)
include(cmake/Targets.cmake)
include(cmake/Modules.cmake)

foreach(folder src games/range apps/glassd apps/game apps/lambdavr packaging)
    add_subdirectory(${folder})
endforeach()

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
