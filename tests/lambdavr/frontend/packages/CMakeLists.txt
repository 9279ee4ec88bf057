fl_test(packages SOURCES changes_test.cpp interruptions_test.cpp USES lambdavr/frontend/packages)
