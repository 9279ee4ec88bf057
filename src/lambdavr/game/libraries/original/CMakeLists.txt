fl_module(USES lambdavr/game/libraries/x86)
