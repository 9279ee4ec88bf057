find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

fl_precompile(test_headers <gtest/gtest.h>)
target_link_libraries(test_headers PRIVATE GTest::gtest)
target_compile_options(test_headers PRIVATE -O0)

# Each folder with a list of its own is a suite, or something that suites share.
file(GLOB_RECURSE lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM lists ${CMAKE_CURRENT_LIST_FILE})
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
