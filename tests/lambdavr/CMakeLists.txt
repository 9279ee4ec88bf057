add_library(xr_spy MODULE xr_spy.cpp)
target_link_libraries(xr_spy PRIVATE OpenXR::headers ${CMAKE_DL_LIBS})
set_target_properties(xr_spy PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)

find_package(X11 REQUIRED)
fl_test(lambdavr
    SOURCES desktop.cpp desktop_test.cpp headset_test.cpp menu_test.cpp monado.cpp playthrough_test.cpp program.cpp saves_test.cpp
            view_test.cpp
    LIBRARIES fl::saves fl::steam_double fl::stereo_check nlohmann_json::nlohmann_json X11::X11
    NEEDS lambdavr xr_spy)
