fl_test_library(test_network SOURCES mock_router.cpp relay.cpp USES lambdavr/frontend/network)
