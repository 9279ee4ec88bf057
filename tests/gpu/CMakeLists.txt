fl_test(gpu SOURCES gpu_test.cpp LIBRARIES fl::gpu)
