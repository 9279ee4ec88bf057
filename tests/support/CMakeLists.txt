fl_test_library(test_support SOURCES archives.cpp main.cpp places.cpp private_network.cpp process.cpp USES goldsrc/files)
target_link_libraries(test_support PUBLIC GTest::gtest PRIVATE ${ARCHIVE_ARCHIVES})

# Only this file knows where the checkout is, so all others compile to the same object in every clone.
set_source_files_properties(places.cpp PROPERTIES COMPILE_DEFINITIONS
    "FL_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";FL_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")

list(TRANSFORM CMAKE_CROSSCOMPILING_EMULATOR REPLACE ".+" "\"\\0\"" OUTPUT_VARIABLE words)
list(JOIN words , words)
set_source_files_properties(process.cpp PROPERTIES COMPILE_DEFINITIONS "FL_EMULATOR=${words}")
if(CMAKE_CROSSCOMPILING)
    set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS FL_EMULATED)
endif()
