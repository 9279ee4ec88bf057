fl_test(base SOURCES base_test.cpp)
