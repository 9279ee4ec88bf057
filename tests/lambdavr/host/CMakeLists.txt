fl_test(host SOURCES host_test.cpp USES lambdavr/host LIBRARIES GTest::gmock)
