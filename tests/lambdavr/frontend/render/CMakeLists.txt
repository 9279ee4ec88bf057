fl_test(render
    SOURCES content_test.cpp headset_test.cpp inset_test.cpp models_test.cpp overlays_test.cpp surfaces_test.cpp
    LIBRARIES test_props stereo_check
    NEEDS range)
