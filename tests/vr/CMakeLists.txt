fl_test(vr SOURCES body_test.cpp controls_test.cpp table_test.cpp LIBRARIES fl::vr)
