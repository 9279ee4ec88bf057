fl_test(bench SOURCES bench_test.cpp NEEDS glassd lambdavr)
