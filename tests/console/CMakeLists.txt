fl_test(console SOURCES console_test.cpp LIBRARIES fl::console)
