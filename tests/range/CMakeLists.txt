fl_test(range SOURCES range_test.cpp replay_test.cpp USES lambdavr/game/server NEEDS range lambdavr)
