fl_test(packaging SOURCES install_test.cpp NEEDS glassd lambdavr)
