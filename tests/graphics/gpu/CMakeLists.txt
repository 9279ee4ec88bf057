fl_test(gpu SOURCES gpu_test.cpp USES graphics/gpu)
