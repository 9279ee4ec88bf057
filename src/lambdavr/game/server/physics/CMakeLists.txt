fl_module(USES goldsrc/world lambdavr/game/server/state)
