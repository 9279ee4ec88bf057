fl_test(goldsrc SOURCES files_test.cpp formats_test.cpp LIBRARIES fl::goldsrc fl::world)
