fl_module(
    USES core/base goldsrc/abi lambdavr/game/protocol lambdavr/game/libraries lambdavr/game/server/physics)
