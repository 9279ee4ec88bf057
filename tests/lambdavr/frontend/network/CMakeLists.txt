fl_test(network SOURCES protocol_test.cpp sockets_test.cpp USES lambdavr/frontend/network LIBRARIES test_network)
