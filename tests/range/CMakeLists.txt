fl_test(range SOURCES range_test.cpp LIBRARIES fl::server NEEDS range)
