fl_test(host SOURCES host_test.cpp LIBRARIES fl::host GTest::gmock)
