fl_test(frontend SOURCES frontend_test.cpp USES lambdavr/frontend lambdavr/link/messages LIBRARIES GTest::gmock NEEDS range)
