fl_test_library(test_props SOURCES camera.cpp flat_map.cpp still_level.cpp USES lambdavr/link/messages lambdavr/game/client lambdavr/frontend/render)
