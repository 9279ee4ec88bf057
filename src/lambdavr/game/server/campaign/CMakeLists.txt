fl_module(
    USES core/base goldsrc/abi lambdavr/link/saves lambdavr/game/server/state lambdavr/game/server/engine)
