fl_module(
    USES core/base goldsrc/abi lambdavr/link/saves lambdavr/game/protocol lambdavr/game/server/state
         lambdavr/game/server/players lambdavr/game/server/engine lambdavr/game/server/campaign
         lambdavr/game/server/bridge)
