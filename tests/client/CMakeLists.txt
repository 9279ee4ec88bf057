fl_test(client SOURCES client_test.cpp LIBRARIES fl::client)
