fl_module(
    USES core/console goldsrc/abi lambdavr/link/scene lambdavr/link/controls lambdavr/game/server
         lambdavr/game/client lambdavr/game/avatar/controls lambdavr/game/avatar/body lambdavr/game/avatar/hands)
