fl_module(USES core/base goldsrc/files lambdavr/game/libraries/x86)
