fl_test(saves SOURCES saves_test.cpp LIBRARIES fl::saves)
