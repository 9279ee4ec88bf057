fl_test(range SOURCES range_test.cpp replay_test.cpp LIBRARIES fl::server NEEDS range lambdavr)
