fl_module(
    USES lambdavr/game/libraries/x86 lambdavr/game/libraries/images lambdavr/game/libraries/system)
