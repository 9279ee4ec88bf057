fl_test_library(stereo_check SOURCES disparity.cpp USES lambdavr/frontend/render)
