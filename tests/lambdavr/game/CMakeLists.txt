fl_test(game SOURCES ending_test.cpp USES lambdavr/game)
