fl_module(
    USES core/base core/input core/console goldsrc/abi lambdavr/link/scene lambdavr/link/controls
         lambdavr/game/protocol)
