fl_test(vr SOURCES vr_test.cpp LIBRARIES fl::vr)
