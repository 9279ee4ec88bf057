add_subdirectory(props)
add_subdirectory(stereo_check)
fl_test(render
    SOURCES content_test.cpp headset_test.cpp models_test.cpp overlays_test.cpp surfaces_test.cpp
    LIBRARIES fl::props fl::stereo_check
    NEEDS range)
