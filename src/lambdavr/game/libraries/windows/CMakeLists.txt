fl_module(USES core/base lambdavr/game/libraries/x86 lambdavr/game/libraries/system)
