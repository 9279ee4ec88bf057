fl_test(frontend SOURCES frontend_test.cpp USES lambdavr/frontend LIBRARIES GTest::gmock)
