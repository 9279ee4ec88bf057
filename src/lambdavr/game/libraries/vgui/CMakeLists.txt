fl_module(USES lambdavr/game/libraries/images lambdavr/game/libraries/system)
