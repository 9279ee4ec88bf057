add_library(xr_spy MODULE xr_spy.cpp)
target_link_libraries(xr_spy PRIVATE fl_common OpenXR::headers ${CMAKE_DL_LIBS})
add_library(failing_gpu MODULE failing_gpu.cpp)
add_library(rogue MODULE rogue_library.cpp)
fl_use(rogue)
add_executable(game_launcher game_launcher.cpp)
fl_use(game_launcher lambdavr/link/messages lambdavr/frontend/storage)
target_link_libraries(game_launcher PRIVATE ${SECCOMP_ARCHIVE})
set_target_properties(xr_spy failing_gpu rogue game_launcher PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)
configure_file(failing_gpu.json ${PROJECT_BINARY_DIR}/tests/lib/failing_gpu.json COPYONLY)

find_package(X11 REQUIRED)
fl_test(lambdavr
    SOURCES confinement_test.cpp desktop.cpp desktop_test.cpp device_faults_test.cpp disk_faults_test.cpp
            first_wear_test.cpp frame_rate_test.cpp games_page_test.cpp headset_test.cpp legibility_test.cpp
            library_test.cpp menu_test.cpp monado.cpp playthrough_test.cpp program.cpp recovery_test.cpp
            saves_test.cpp together_test.cpp view_test.cpp
    USES lambdavr/frontend
    LIBRARIES steam_double stereo_check test_network nlohmann_json::nlohmann_json X11::X11
    NEEDS lambdavr failing_gpu game_launcher rogue xr_spy)
