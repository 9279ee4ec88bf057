fl_test(storage SOURCES saves_test.cpp USES lambdavr/frontend/storage)
