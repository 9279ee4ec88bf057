fl_module(USES goldsrc/files lambdavr/game/libraries/x86)
