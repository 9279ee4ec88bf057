fl_test(menu SOURCES desk.cpp painter_test.cpp pages_test.cpp USES lambdavr/frontend/menu)
